# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # Watches a script over a timed span, and makes a trial of its turns.
      class ScriptMeter
        # @rbs @script: ScriptProcess
        # @rbs @span: Trials::SpanMeter

        #: (ScriptProcess) -> void
        def initialize(script)
          @script = script
          @span = Trials::SpanMeter.new(script)
        end

        #: () -> void
        def stop = @span.stop

        #: (PlayedTurns, warmup_seconds: Float) -> Trial
        def trial(played, warmup_seconds:)
          diagnostics = {"load_seconds" => played.seconds, "loop_seconds" => played.loop_seconds}
          durations = played.tally.durations.map { |seconds| format("%.4g", seconds).to_f }
          @span.trial(readings(played), played.tally, diagnostics:, warmup_seconds:).with(durations:)
        end

        private

        # Iterations that were timed in bulk have no percentiles.
        #: (PlayedTurns) -> Hash[String, Float]
        def readings(played)
          iterations = played.iterations
          means = totals(played).transform_values { |total| total / iterations }
          means.merge!({"first_iteration" => @script.first_seconds}.compact)
          timed_alone = played.turns.all? { |turn| turn.repeat == 1 }
          timed_alone ? means.merge(played.tally.percentiles) : means
        end

        #: (PlayedTurns) -> Hash[String, Float]
        def totals(played)
          own_totals = {
            "time" => played.seconds - played.loop_seconds,
            "allocations" => allocations(played),
            "cpu_time" => cpu_seconds(played)
          }
          own_totals.compact.merge(@span.growth.slice("gc_count", "gc_time"))
        end

        # Objects are counted within the turns, because answering the probe allocates too.
        #: (PlayedTurns) -> Float?
        def allocations(played)
          return unless @span.growth.key?("allocations") && @script.slot.launch.ruby.cruby?

          played.turns.sum(&:allocations).to_f
        end

        #: (PlayedTurns) -> Float?
        def cpu_seconds(played)
          with_loops = @span.growth["cpu_time"]
          return unless with_loops

          [with_loops - played.loop_seconds - played.calibration_seconds, 0.0].max
        end
      end
    end
  end
end
