# frozen_string_literal: true

module Railgauge
  module Analysis
    # The caveats that one variant earns by itself on one workload, from the diagnostics and counters of its trials.
    class VariantCaveats
      MOST_LOOP_SHARE = 0.5 #: Float

      # @rbs @run: Run
      # @rbs @workload: String
      # @rbs @variant: String
      # @rbs @trials: Array[Trial]

      # The rounds are those of the workload.
      #: (Run, Array[Round], String, String) -> void
      def initialize(run, rounds, workload, variant)
        @run = run
        @workload = workload
        @variant = variant
        @trials = rounds.filter_map { |round| round.trial(variant) }
      end

      #: () -> Array[Caveat]
      def all = [loop_dominates, jit_idle].compact

      private

      #: () -> Caveat?
      def loop_dominates
        return unless total_of("loop_seconds") > total_of("load_seconds") * MOST_LOOP_SHARE

        message = "Under #{@variant}, the loop around an iteration of #{@workload} costs more than the iteration. " \
          "That cost is taken off, but what is left is rough. Do more work in each iteration."
        caveat("loop_dominates", message)
      end

      #: () -> Caveat?
      def jit_idle
        return unless @trials.any? { |trial| compiled_nothing?(trial) }

        message = "The JIT of #{@variant} was on, but compiled nothing in some trials of #{@workload}. Raise `warmup`."
        caveat("jit_idle", message)
      end

      # MJIT's work is counted in libraries, and that of the other JITs in instruction sequences.
      #: (Trial) -> bool
      def compiled_nothing?(trial)
        compiled = trial.counters["jit.compiled_libraries"] || trial.counters["jit.compiled_iseq_count"]
        compiled ? compiled.zero? : false
      end

      #: (String) -> Float
      def total_of(diagnostic) = @trials.sum(0.0) { |trial| trial.diagnostics.fetch(diagnostic, 0.0) }

      #: (String, String) -> Caveat
      def caveat(code, message) = Caveat.new(code:, message:, workload: @workload, variant: @variant)
    end
  end
end
