# frozen_string_literal: true

module Railgauge
  module Search
    # The figure in which a search's bad end is worse than its good one, and so the one that its steps follow.
    class Loss < Value
      attr_reader :metric #: Metric
      # Nil for the whole mix.
      attr_reader :action #: String?
      # The bad end against the good one.
      attr_reader :whole #: Comparison

      # The primary metric unless a guard alone is worse. Nil if that has no reading.
      #: (StepResult) -> Loss?
      def self.of(ends)
        overall = ends.overall
        broken = clearest(overall.broken_guards) if overall.verdict == "mixed"
        return new(metric: broken.guard.metric, action: broken.guard.action, whole: broken.comparison) if broken

        whole = overall.primary_by_weight.first
        return unless whole

        new(metric: ends.run.experiment.metrics_of(whole.workload).fetch(whole.metric), action: nil, whole:)
      end

      # A count has least noise, and one action's time has less than a percentile of all.
      #: (Array[Analysis::Verdicts::GuardReading]) -> Analysis::Verdicts::GuardReading?
      def self.clearest(readings)
        readings.min_by do |reading|
          guard = reading.guard
          [guard.metric.counted ? 0 : 1, guard.action ? 0 : 1, -(reading.comparison.ratio || Float::INFINITY)]
        end
      end
      private_class_method :clearest

      #: () -> bool
      def of_guard? = !whole.primary

      # Such as "p99" or "time per action of checkout".
      #: () -> String
      def label = [Reports::Figures.label(metric.name), *action].join(" of ")

      #: (Run) -> Comparison?
      def comparison_in(run)
        comparisons = Analysis::Comparisons.new(run, whole.workload, action:).all
        comparisons.find { |comparison| comparison.metric == metric.name }
      end

      # The margin that stands for this share of the whole. Against a baseline of zero, the whole counts as a doubling.
      #: (Float) -> Float
      def margin_for(share)
        ratio = whole.ratio
        size = ratio&.positive? ? Math.log(ratio).abs : Math.log(2)
        Math.exp(size * share) - 1
      end

      # How much of the whole a comparison has lost. A gain is below zero.
      #: (Comparison) -> Float
      def share_of(comparison) = shares_of(comparison).fetch(0)

      # At the far end of its interval.
      #: (Comparison) -> Float
      def most_share_of(comparison) = shares_of(comparison).max.to_f

      # An estimate that stopped early may be too large, so this goes halfway to the near end of its interval.
      #: () -> Float
      def cautious_share = (1 + shares_of(whole).min.to_f) / 2

      private

      # Of the estimate, and then of its interval's ends. They are shares of a log ratio, where readings are never zero.
      #: (Comparison) -> Array[Float]
      def shares_of(comparison)
        ratios = [whole.ratio, comparison.ratio, comparison.low, comparison.high]
        return shares_of_difference(comparison) if metric.can_be_zero || ratios.first(2).any?(nil) || ratios.any?(0.0)

        logs = ratios.compact.map { |ratio| Math.log(ratio) }
        logs.drop(1).map { |log| log / logs.fetch(0) }
      end

      #: (Comparison) -> Array[Float]
      def shares_of_difference(comparison)
        differences = [comparison.difference, comparison.difference_low, comparison.difference_high].compact
        differences.map { |difference| difference / whole.difference }
      end
    end
  end
end
