# frozen_string_literal: true

module Railgauge
  module Analysis
    module HiddenWork
      # All the caveats of one workload about work that its clock missed, or that its scenario spared a variant.
      class Caveats
        # Shares of a variant's timed seconds. Puma alone spends about 2% after its reply.
        DEFERRED_SHARE = 0.1 #: Float
        INTRUDING_SHARE = 0.01 #: Float
        # Less than this for each action is Puma's own, however quick the app.
        LEAST_SECONDS = 0.0002 #: Float

        # @rbs @run: Run
        # @rbs @workload: Workload
        # @rbs @primary: Array[Comparison]
        # @rbs @rounds: Array[Round]

        #: (Run, Workload, primary: Array[Comparison]) -> void
        def initialize(run, workload, primary:)
          @run = run
          @workload = workload
          @primary = primary
          @rounds = run.rounds_of(workload.name)
        end

        # Work outside a variant's turns that bears on no verdict is still listed.
        #: () -> Array[Caveat]
        def all
          return [] if @rounds.flat_map(&:trials).all? { |trial| trial.diagnostics.empty? }

          weighed = @run.experiment.candidates.flat_map { |variant| of_comparison(variant.name) }
          listed = @run.experiment.variants.flat_map { |variant| of_variant(variant.name) }
          weighed + listed.reject { |caveat| weighed.any? { |other| same_subject?(caveat, other) } }
        end

        private

        #: (String) -> Array[Caveat]
        def of_comparison(candidate)
          both_ways = Rivals.both_ways(@run, @workload, candidate, primary: @primary)
          of_either = both_ways.flat_map do |rivals|
            moved_work = MovedWork.new(rivals)
            [Backlog.new(rivals).caveat, moved_work.deferred, moved_work.intruding].compact
          end
          # Work that was only put off explains a gain better than repeats do.
          of_either.any?(&:clause) ? of_either : [*of_either, Repeats.new(both_ways.fetch(0)).caveat].compact
        end

        #: (String) -> Array[Caveat]
        def of_variant(variant) = [deferred_work(variant), intruding_work(variant)].compact

        #: (Caveat, Caveat) -> bool
        def same_subject?(one, other) = one.code == other.code && one.variant == other.variant

        #: (String) -> Caveat?
        def deferred_work(variant)
          percent = percent_of_time(variant, "deferred_seconds", beyond: DEFERRED_SHARE)
          return unless percent

          message = "#{variant} works on after its replies on #{@workload.name}, " \
            "for another #{percent}% of its time. That counts in its CPU time, not in its time per action. " \
            "Judge by `cpu_time` if capacity matters."
          Caveat.new(code: "deferred_work", message:, workload: @workload.name, variant:)
        end

        #: (String) -> Caveat?
        def intruding_work(variant)
          return if @run.pilot_of(@workload.name)&.schedule == "isolated" || @run.experiment.variants.one?

          percent = percent_of_time(variant, "intruding_seconds", beyond: INTRUDING_SHARE)
          return unless percent

          message = "#{variant} used CPU worth #{percent}% of its time on #{@workload.name} during the turns of " \
            "other variants, which makes them look slower. `schedule: isolated` avoids that."
          Caveat.new(code: "intruding_work", message:, workload: @workload.name, variant:)
        end

        # A diagnostic's seconds against the timed ones. Nil unless they are beyond that share, and more than Puma's
        # own.
        #: (String, String, beyond: Float) -> Integer?
        def percent_of_time(variant, diagnostic, beyond:)
          trials = @rounds.filter_map { |round| round.trial(variant) }
          seconds = trials.sum(0.0) { |trial| trial.diagnostics.fetch(diagnostic, 0.0) }
          timed_seconds = trials.sum(0.0) { |trial| trial.diagnostics["load_seconds"] || trial.durations.sum(0.0) }
          return unless timed_seconds.positive? && seconds > timed_seconds * beyond

          action_count = trials.sum { |trial| trial.durations.size }
          (100 * seconds / timed_seconds).round if seconds > action_count * LEAST_SECONDS
        end
      end
    end
  end
end
