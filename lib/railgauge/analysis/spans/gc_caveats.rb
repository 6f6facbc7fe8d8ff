# frozen_string_literal: true

module Railgauge
  module Analysis
    module Spans
      # The caveats of a workload whose trials are too short to meet collections as often as a long run would.
      class GcCaveats < CaveatSource
        # With fewer major collections than this in a mean trial, a single one can tip a comparison.
        FEW_COLLECTIONS = 2 #: Integer
        # Means that are this far apart show that one side usually has one more.
        LEAST_GAP = 0.5 #: Float
        # Of a difference in time.
        MOST_GC_SHARE = 0.5 #: Float
        # Of a trial, for a GC that was not timed. Few programs spend more on theirs.
        UNTIMED_SHARE = 0.25 #: Float
        # A major GC that does not fall due in a trial this long, or that would be this little of it, is too rare to
        # matter.
        LONG_SECONDS = 10.0 #: Float
        SLIGHT_SHARE = 0.01 #: Float

        #: () -> Array[Caveat]
        def all
          @experiment.candidates.filter_map do |candidate|
            baseline = load_of(@experiment.baseline_of(candidate.name))
            variant = load_of(candidate.name)
            next if covered?(baseline) && covered?(variant)

            no_major_gc(baseline, variant) || lone_major_gc(baseline, variant)
          end
        end

        private

        #: (String) -> GcLoad
        def load_of(variant) = GcLoad.new(variant, @rounds, actions: @pilot&.actions.to_i)

        # Trials that start anywhere in a period, and last as long, have a fair share of collections, though one may
        # have none.
        #: (GcLoad) -> bool
        def covered?(load)
          pilot = @pilot
          return false unless pilot&.gc_period

          load.majors.positive? && !pilot.without_major_gc.include?(load.name)
        end

        #: (GcLoad, GcLoad) -> Caveat?
        def no_major_gc(baseline, variant)
          return if settings_of(baseline) == settings_of(variant)

          lacking = [baseline, variant].select(&:lacks_major?)
          return if lacking.empty? || none_falls_due?(baseline, variant)

          idle = lacking.select(&:never_collects?)
          names = (idle.any? ? idle : lacking).map(&:name).join(" and ")
          missed = idle.any? ? "any GC" : "a major GC"
          message = "GC settings differ, but trials of #{names} on #{@workload.name} ended without #{missed}, " \
            "so a cost that was only put off would go unseen. #{advice}"
          owed = [put_off(variant, baseline), -put_off(baseline, variant)]
          owed << Float::INFINITY if @stakes[variant.name]&.tail && spared_pauses?(variant, baseline)
          clause = "trials of #{names} ended without #{missed}, whose cost may only be put off"
          caveat("no_major_gc", message, variant, owed:, clause:)
        end

        #: (GcLoad) -> Hash[String, gc_setting]
        def settings_of(load) = @pilot&.setup_of(load.name)&.gc.to_h

        #: (GcLoad, GcLoad) -> bool
        def none_falls_due?(baseline, variant)
          return false if baseline.never_collects? != variant.never_collects?

          [baseline, variant].all? { |load| load.majors.zero? && watched_long?(load) }
        end

        #: (GcLoad) -> bool
        def watched_long?(load)
          return true if @pilot&.without_major_gc&.include?(load.name)

          load.seconds >= LONG_SECONDS || (load.major_share || UNTIMED_SHARE) < SLIGHT_SHARE
        end

        #: (GcLoad, GcLoad) -> bool
        def spared_pauses?(load, other)
          return !other.never_collects? if load.never_collects?

          load.majors.zero? && other.majors.positive?
        end

        # The share of its time that one side may owe: a major GC a trial, or all that the other spends more on its GC.
        #: (GcLoad, GcLoad) -> Float
        def put_off(load, other)
          return 0.0 unless load.lacks_major?

          one_major = load.major_share || other.major_share || UNTIMED_SHARE
          [one_major, gc_gap(other, load) || UNTIMED_SHARE].max
        end

        #: () -> String
        def advice
          return "Raise `actions`, or leave it to the pilot." if @workload.actions

          "Set `actions` to cover several collections, or see with `--mode memory` what piles up."
        end

        #: (GcLoad, GcLoad) -> Caveat?
        def lone_major_gc(baseline, variant)
          stake = @stakes[variant.name]
          return unless stake&.changed? && one_major_apart?(baseline, variant)

          gap = gc_gap(baseline, variant)
          return unless gap && gap / (1 / stake.ratio - 1) > MOST_GC_SHARE

          message = "Much of the difference of #{variant.name} on #{@workload.name} is a single major GC, which " \
            "falls within the timed actions on one side only. Its cost in the long run may be smaller. Raise `actions`."
          one_major = baseline.major_share
          owed = one_major ? one_major * (baseline.majors - variant.majors) : gap
          clause = "one major GC on one side could make that difference"
          caveat("lone_major_gc", message, variant, owed: [owed], clause:)
        end

        #: (GcLoad, GcLoad) -> bool
        def one_major_apart?(baseline, variant)
          both_few = baseline.majors < FEW_COLLECTIONS && variant.majors < FEW_COLLECTIONS
          both_few && (baseline.majors - variant.majors).abs >= LEAST_GAP
        end

        # How much more one side spends on its GC than the other, as a share of the other's time.
        #: (GcLoad, GcLoad) -> Float?
        def gc_gap(load, other)
          share = load.share
          other_share = other.share
          share * load.seconds / other.seconds - other_share if share && other_share
        end

        # It undermines if the verdict would change were the variant's time to grow by one of the `owed` shares.
        #: (String, String, GcLoad, owed: Array[Float], clause: String) -> Caveat
        def caveat(code, message, variant, owed:, clause:)
          listed = Caveat.new(code:, message:, workload: @workload.name, variant: variant.name)
          stake = @stakes[variant.name]
          return listed unless stake && owed.any? { |share| stake.overturned_at?(stake.ratio * (1 + share)) }

          listed.with(undermines: true, clause:)
        end
      end
    end
  end
end
