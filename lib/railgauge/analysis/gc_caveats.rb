# frozen_string_literal: true

module Railgauge
  module Analysis
    # The caveats of a workload whose trials are too short to meet major collections as often as a long run would.
    class GcCaveats
      # With fewer major collections than this in a mean trial, a single one can tip a comparison.
      FEW_COLLECTIONS = 2 #: Integer
      # Means that are this far apart show that one side usually has one more.
      LEAST_GAP = 0.5 #: Float
      # Of a difference in time.
      MOST_GC_SHARE = 0.5 #: Float

      # @rbs @run: Run
      # @rbs @workload: String
      # @rbs @rounds: Array[Round]

      #: (Run, String) -> void
      def initialize(run, workload)
        @run = run
        @workload = workload
        @rounds = run.rounds_of(workload)
      end

      #: () -> Caveat?
      def no_major_gc
        return unless gc_settings_differ?

        lacking = @run.experiment.variants.map(&:name).select { |variant| major_collections(variant).any?(&:zero?) }
        return if lacking.empty?

        message = "GC settings differ, but trials of #{lacking.join(" and ")} on #{@workload} ended without " \
          "a major GC, so a cost that was only put off would go unseen. Raise `actions`."
        Caveat.new(code: "no_major_gc", message:, workload: @workload)
      end

      #: (String) -> Caveat?
      def lone_major_gc(variant)
        return unless one_collection_apart?(variant) && change_is_mostly_gc?(variant)

        message = "Most of the difference of #{variant} on #{@workload} is a single major GC, which falls within " \
          "the timed actions on one side only. Its cost in the long run may be smaller. Raise `actions`."
        Caveat.new(code: "lone_major_gc", message:, workload: @workload, variant:)
      end

      private

      #: () -> bool
      def gc_settings_differ?
        pilot = @run.pilot_of(@workload)
        return false unless pilot

        settings = pilot.setups.keys.map { |variant| pilot.setup_of(variant)&.gc.to_h }
        settings.uniq.size > 1
      end

      # The count of each trial that has one.
      #: (String) -> Array[Float]
      def major_collections(variant)
        trials = @rounds.filter_map { |round| round.trial(variant) }
        trials.filter_map { |trial| trial.diagnostics["major_collections"] }
      end

      #: (String) -> bool
      def one_collection_apart?(variant)
        return false if @rounds.empty?

        baseline_mean = major_collections(@run.experiment.baseline_of(variant)).sum(0.0) / @rounds.size
        variant_mean = major_collections(variant).sum(0.0) / @rounds.size
        return false unless baseline_mean < FEW_COLLECTIONS && variant_mean < FEW_COLLECTIONS

        (baseline_mean - variant_mean).abs >= LEAST_GAP
      end

      #: (String) -> bool
      def change_is_mostly_gc?(variant)
        comparisons = Comparisons.new(@run, @workload).all.select { |comparison| comparison.variant == variant }
        time = comparisons.find { |comparison| comparison.metric == "time" }
        gc_time = comparisons.find { |comparison| comparison.metric == "gc_time" }
        return false unless time && gc_time

        time.changed? && gc_time.difference / time.difference > MOST_GC_SHARE
      end
    end
  end
end
