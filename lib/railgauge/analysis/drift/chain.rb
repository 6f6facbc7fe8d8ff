# frozen_string_literal: true

module Railgauge
  module Analysis
    module Drift
      # Runs of which each starts where the last one ended, with the product of their ratios.
      class Chain < Value
        # The product after one of its runs.
        class Step < Value
          attr_reader :link #: Link
          # The first run's baseline against this one's variant. Its `rounds` are those of all these runs.
          attr_reader :total #: Comparison
        end

        # The oldest first.
        attr_reader :steps #: Array[Step]
        # The latest run's.
        attr_reader :margin #: Float

        #: (Array[Link]) -> Chain
        def self.of(links)
          last = links.fetch(-1)
          margin = last.plan.experiment.margin_of(last.metric.name)
          steps = (1..links.size).map { |count| step_of(links.first(count), margin) }
          new(steps:, margin:)
        end

        #: (Array[Link], Float) -> Step
        def self.step_of(links, margin)
          link = links.fetch(-1)
          product = Stats::Product.of(links.map(&:log_ratio))
          ratio, low, high = [product.mean, product.low, product.high].map { |log| Pairing.finite_ratio(log) }
          start = links.fetch(0).comparison
          total = Comparison.new(
            **link.comparison.to_h.slice(:workload, :variant, :metric, :primary, :unit),
            baseline: start.baseline, baseline_value: start.baseline_value,
            variant_value: start.baseline_value * ratio.to_f, difference: start.baseline_value * (ratio.to_f - 1),
            ratio:, low:, high:, rounds: links.sum { |one| one.comparison.rounds },
            verdict: product.verdict(margin:, better: link.metric.better)
          )
          Step.new(link:, total:)
        end
        private_class_method :step_of

        #: () -> Array[Link]
        def links = steps.map(&:link)

        #: () -> Comparison
        def total = steps.fetch(-1).total

        #: () -> bool
        def drifted? = total.worse?

        # The run since which the total has been worse. Nil if it is not now.
        #: () -> Link?
        def passed_at = steps.reverse.take_while { |step| step.total.worse? }.last&.link

        #: () -> Array[String]
        def workloads = links.map(&:workload).uniq
      end
    end
  end
end
