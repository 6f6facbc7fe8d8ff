# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # Reads one program's counters and CPU time on both sides of a timed span. Each kind's meter builds on it.
      class SpanMeter
        # By metric, how much each total grew. A total that cannot be read is absent.
        attr_reader :growth #: Hash[String, Float]

        # @rbs @program: _Program
        # @rbs @at_start: Hash[String, Float]

        #: (_Program) -> void
        def initialize(program)
          @program = program
          program.rescan
          @at_start = totals
          @growth = {}
        end

        #: () -> void
        def stop
          @growth = ProbeClient::Totals.growth(from: @at_start, to: totals)
        end

        # Adds to a kind's own readings those that all trials have. It is slow, so every meter is stopped first.
        #: (Hash[String, Float], Tally, diagnostics: Hash[String, Float], warmup_seconds: Float) -> Trial
        def trial(own_readings, tally, diagnostics:, warmup_seconds:)
          tree = @program.rescan
          sharing = {Trial::RSS_BESIDE_LARGEST => tree.bytes_beside_largest.to_f}
          readings = own_readings.merge(tree.memory_bytes.transform_values(&:to_f))
          readings["warmup_time"] = warmup_seconds if warmup_seconds.positive?
          code_bytes = @program.probe.jit_code_bytes.to_f
          readings["jit_code_size"] = code_bytes if code_bytes.positive?
          Trial.new(
            variant: @program.slot.name,
            readings:,
            diagnostics: collections.merge(diagnostics, between_turns(tally), tally.throttled_shares, sharing),
            proofs: @program.prove.map(&:to_stored),
            counters: @program.probe.vm_counters
          )
        end

        private

        #: () -> Hash[String, Float]
        def totals
          counters = @program.probe.counters.by_metric
          tree = @program.process_tree
          cpu_seconds = tree.cpu_seconds
          return counters unless cpu_seconds

          counters.merge("cpu_time" => cpu_seconds + tree.reaped_cpu_seconds)
        end

        #: () -> Hash[String, Float]
        def collections = {"collections" => growth["gc_count"], "major_collections" => growth["major_gc_count"]}.compact

        # Without CPU times, nothing is known of them.
        #: (Tally) -> Hash[String, Float]
        def between_turns(tally) = growth.key?("cpu_time") ? tally.diagnostics : {}
      end
    end
  end
end
