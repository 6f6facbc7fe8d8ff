# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # Reads a script's counters on both sides of a timed span, and makes a trial of its turns.
      class ScriptMeter
        # @rbs @script: ScriptProcess
        # @rbs @before: Hash[String, Float]
        # @rbs @gains: Hash[String, Float]

        #: (ScriptProcess) -> void
        def initialize(script)
          @script = script
          script.rescan
          @before = read
          @gains = {}
        end

        #: () -> void
        def stop
          @gains = read.to_h { |name, value| [name, value - @before.fetch(name, 0.0)] }
        end

        #: (Trials::Tally, Array[Turn], warmup_seconds: Float) -> Trial
        def trial(tally, turns, warmup_seconds:)
          gross = Turn.seconds(turns)
          looping = [turns.sum(0.0) { |turn| turn.loop_seconds * turn.seconds.size }, gross].min.to_f
          readings = totals(turns, gross, looping).transform_values { |total| total / turns.sum(&:iterations) }.merge(@script.rescan.memory_bytes.transform_values(&:to_f))
          readings.merge!(App::Meter.percentiles(tally.durations)) if turns.all? { |turn| turn.repeat == 1 }
          readings["warmup_time"] = warmup_seconds if warmup_seconds.positive?
          Trial.new(
            variant: @script.name, readings:, durations: tally.durations.map { |seconds| format("%.4g", seconds).to_f }, proofs: [@script.prove],
            counters: App::Meter.counters([@script.ask("stats")]), diagnostics: diagnostics(tally, gross, looping)
          )
        end

        private

        #: () -> Hash[String, Float]
        def read
          cpu = @script.tree.cpu_seconds&.then { |seconds| seconds + @script.tree.reaped_cpu_seconds }
          @script.ask("counters").except("pid").merge("cpu_time" => cpu).compact.transform_values(&:to_f)
        end

        # Objects are counted within the turns, because answering the probe allocates too.
        #: (Array[Turn], Float, Float) -> Hash[String, Float]
        def totals(turns, gross, looping)
          {
            "time" => gross - looping, "allocations" => (turns.sum(&:allocations).to_f if @gains.key?("allocations") && @script.slot.launch.ruby.cruby?),
            "cpu_time" => @gains["cpu_time"]&.then { |seconds| [seconds - looping - turns.sum(0.0, &:loop_seconds), 0.0].max.to_f }
          }.compact.merge(@gains.slice("gc_count", "gc_time"))
        end

        #: (Trials::Tally, Float, Float) -> Hash[String, Float]
        def diagnostics(tally, gross, looping)
          found = {"load_seconds" => gross, "loop_seconds" => looping, "collections" => @gains["gc_count"], "major_collections" => @gains["major_gc_count"]}.compact
          @gains.key?("cpu_time") ? found.merge(tally.diagnostics) : found
        end
      end
    end
  end
end
