# frozen_string_literal: true

module Railgauge
  module Analysis
    # The caveats that one variant earns by itself on one workload, from the diagnostics and counters of its trials.
    class VariantCaveats
      # Shares of a variant's timed seconds. Puma alone spends about 2% after its reply.
      DEFERRED_SHARE = 0.1 #: Float
      INTRUDING_SHARE = 0.01 #: Float
      MOST_LOOP_SHARE = 0.5 #: Float
      # Less than this for each action is Puma's own, however quick the app.
      LEAST_SECONDS = 0.0002 #: Float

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
      def all = [deferred_work, intruding_work, loop_dominates, jit_idle].compact

      private

      #: () -> Caveat?
      def deferred_work
        percent = percent_of_time("deferred_seconds", beyond: DEFERRED_SHARE)
        return unless percent

        message = "#{@variant} works on after its replies on #{@workload}, for another #{percent}% of its time. " \
          "That counts in its CPU time, not in its time per action."
        caveat("deferred_work", message)
      end

      #: () -> Caveat?
      def intruding_work
        return if runs_alone?

        percent = percent_of_time("intruding_seconds", beyond: INTRUDING_SHARE)
        return unless percent

        message = "#{@variant} used CPU worth #{percent}% of its time on #{@workload} during the turns of " \
          "other variants, which makes them look slower. `schedule: isolated` avoids that."
        caveat("intruding_work", message)
      end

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

      #: () -> bool
      def runs_alone? = @run.pilot_of(@workload)&.schedule == "isolated" || @run.experiment.variants.one?

      # MJIT's work is counted in libraries, and that of the other JITs in instruction sequences.
      #: (Trial) -> bool
      def compiled_nothing?(trial)
        compiled = trial.counters["jit.compiled_libraries"] || trial.counters["jit.compiled_iseq_count"]
        compiled ? compiled.zero? : false
      end

      # A diagnostic's seconds against the timed ones. Nil unless they are beyond that share, and more than Puma's own.
      #: (String, beyond: Float) -> Integer?
      def percent_of_time(diagnostic, beyond:)
        seconds = total_of(diagnostic)
        timed_seconds = @trials.sum(0.0) { |trial| trial.diagnostics["load_seconds"] || trial.durations.sum(0.0) }
        return unless timed_seconds.positive? && seconds > timed_seconds * beyond

        action_count = @trials.sum { |trial| trial.durations.size }
        (100 * seconds / timed_seconds).round if seconds > action_count * LEAST_SECONDS
      end

      #: (String) -> Float
      def total_of(diagnostic) = @trials.sum(0.0) { |trial| trial.diagnostics.fetch(diagnostic, 0.0) }

      #: (String, String) -> Caveat
      def caveat(code, message) = Caveat.new(code:, message:, workload: @workload, variant: @variant)
    end
  end
end
