# frozen_string_literal: true

module Railgauge
  module Analysis
    module Memory
      # What one trial's program keeps for each action, going by the leak check that followed it. This is the reading of
      # `memory_growth`. docs/leak.md gives the rules.
      class Retention
        METRIC = "memory_growth" #: String
        # A rate under this many bytes is the jitter of one buffer, spread over many actions.
        LEAST_RATE = 1.0 #: Float
        # The kernel's count replaces Ruby's only if it is this many times as large, since it is the rougher of the two.
        LEAST_EXCESS = 1.5 #: Float
        # The room that malloc may have had to spare before the trial.
        SPARE_BYTES = 8.0 * 1024 * 1024 #: Float

        # @rbs @start: MemorySample
        # @rbs @checks: Array[MemorySample]
        # @rbs @spans: Array[Span]
        # @rbs @curve: Array[[Float, Float]]

        # Nil without a leak check, or where the engine does not tell of its heap.
        #: (Trial) -> Retention?
        def self.of(trial)
          collected = trial.collected_samples
          return if collected.size < 3 || !collected.all?(&:live)

          new(trial.memory_outline, collected)
        end

        # The trial with this reading, if it can have it.
        #: (Trial) -> Trial
        def self.added_to(trial)
          retention = of(trial) unless trial.readings.key?(METRIC)
          return trial unless retention

          trial.with(
            readings: trial.readings.merge(METRIC => retention.bytes),
            diagnostics: trial.diagnostics.merge(Trial.resolution_key(METRIC) => retention.resolution)
          )
        end

        # The samples on the trial's way, and those after full collections.
        #: (Array[MemorySample], Array[MemorySample]) -> void
        def initialize(samples, collected)
          @start = collected.fetch(Curve::START)
          @checks = collected.drop(Curve::FINISH)
          firsts = (0...@checks.size - 1).step(Span::STEPS)
          @spans = firsts.map { |first| Span.new(@checks.drop(first).first(Span::STEPS + 1)) }
          @curve = samples.map { |sample| [sample.at.to_f, sample.native_bytes.to_f] }
        end

        # At the end of the check.
        #: () -> Float
        def bytes = bytes_in(last_span)

        # Before that, to tell whether it slows. Nil if the check was one step.
        #: () -> Float?
        def earlier_bytes
          return bytes_in(@spans.fetch(-2)) if @spans.size > 1
          return if last_span.steps < 2

          first, second = last_span.halves.map { |half| half.slot_bytes + half.content_bytes }
          bytes + first.to_f - second.to_f
        end

        #: () -> Float
        def slot_bytes = last_span.slot_bytes

        #: () -> Float
        def objects = last_span.objects

        #: () -> Float
        def resolution = last_span.resolution

        # Of the trial and its check together.
        #: () -> Float
        def actions = @checks.fetch(-1).at.to_f

        # Whether more actions could show that its growth stops, or that the kernel's count rises in earnest.
        #: () -> bool
        def growing?
          return true if resident_rising?
          # The gain counts too, since what came in one lump may come again.
          return true if [bytes, last_span.gain].max.to_f >= [resolution, least_margin].max.to_f

          bytes >= least_margin && last_span.keeps_rising?
        end

        # Whether memory outside Ruby's heap rose evenly in the last steps.
        #: () -> bool
        def resident_rising?
          return false if last_span.steps < Span::STEPS

          late = last_span.halves.fetch(1)
          late.resident_bytes >= [late.resolution, least_margin].max.to_f
        end

        # A full collection leaves malloc with free room, which a leak fills before the kernel sees it. If the trial's
        # own curve rose like a leak, this is how many more actions could pass unseen.
        #: () -> Float
        def hiding_actions
          rate = straight_rate
          return 0.0 if rate * trial_actions / 2 < Span::LEAST_RESIDENT_BYTES

          room = @checks.fetch(0).native_bytes - @start.native_bytes - rate * trial_actions
          [room / rate - (actions - trial_actions), 0.0].max.to_f
        end

        private

        #: () -> Float
        def least_margin = Metric::LEAST_GROWTH_BYTES

        #: () -> Span
        def last_span = @spans.fetch(-1)

        #: () -> Float
        def trial_actions = @checks.fetch(0).at.to_f

        #: (Span) -> Float
        def bytes_in(span)
          contents = [span.content_bytes, most_content_bytes].min.to_f
          resident = believed_resident_bytes(span)
          outside = (resident.positive? && resident > contents * LEAST_EXCESS) ? resident : contents
          total = span.slot_bytes + outside
          (total.abs < LEAST_RATE) ? 0.0 : total
        end

        # Strings may share their contents, and together hold no more than the process has gained.
        #: () -> Float
        def most_content_bytes
          gained = [@checks.fetch(-1).native_bytes - @start.native_bytes, 0].max.to_i
          (gained + SPARE_BYTES) / (actions - trial_actions)
        end

        # Malloc settles after the first full collection, so the first span counts only as far as the trial bears it
        # out.
        #: (Span) -> Float
        def believed_resident_bytes(span)
          rate = span.resident_bytes
          rate = [rate, straight_rate].min.to_f if span.equal?(@spans.first)
          (rate * span.actions >= Span::LEAST_RESIDENT_BYTES) ? rate : 0.0
        end

        # Outside Ruby's heap, over the trial's second half. Zero unless it rose in a straight line.
        #: () -> Float
        def straight_rate
          slopes = Curve::LATE_QUARTERS.map { |from| Curve.slope(@curve, from, from + 0.25) }
          return 0.0 unless slopes.all?(&:positive?) && Curve.straight?(slopes)

          Curve.slope(@curve, 0.5, 1.0)
        end
      end
    end
  end
end
