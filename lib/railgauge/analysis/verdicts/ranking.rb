# frozen_string_literal: true

module Railgauge
  module Analysis
    module Verdicts
      # Which is best of several variants that share a baseline, in one workload.
      class Ranking < Value
        attr_reader :workload #: String
        attr_reader :baseline #: String
        attr_reader :verdicts #: Array[Overall]
        # Of those that are better overall, the one with most gain in the first primary metric.
        attr_reader :best #: Overall?
        # The others that are better overall, and not shown to be worse than the best.
        attr_reader :ties #: Array[Overall]

        #: (Run, Array[Overall]) -> Array[Ranking]
        def self.all(run, verdicts)
          rivals = verdicts.group_by { |overall| [overall.workload, overall.baseline] }.values
          rivals.select { |group| group.size > 1 }.map { |group| of(run, group) }
        end

        #: (Run, Array[Overall]) -> Ranking
        def self.of(run, verdicts)
          first = verdicts.fetch(0)
          metric = run.experiment.metrics_of(first.workload).values.fetch(0)
          better = verdicts.select { |overall| overall.verdict == "better" }
          best, *others = better.sort_by { |overall| loss(overall, metric) }
          ties = others.reject { |other| best && behind?(run, other, best, metric) }
          new(workload: first.workload, baseline: first.baseline, verdicts:, best:, ties:)
        end

        #: (Overall, Metric) -> Float
        def self.loss(overall, metric)
          difference = overall.primary.fetch(0).difference
          (metric.better == :lower) ? difference : -difference
        end

        # They ran in the same rounds, so they are compared as directly as each is with the baseline.
        #: (Run, Overall, Overall, Metric) -> bool
        def self.behind?(run, other, best, metric)
          variants = run.experiment.variants.map { |variant| variant.with(baseline: best.variant) }
          plan = run.plan.with(experiment: run.experiment.with(variants:))
          Pairing.new(plan, run.rounds_of(other.workload), other.variant, metric).verdict == "worse"
        end

        private_class_method :of, :loss, :behind?
      end
    end
  end
end
