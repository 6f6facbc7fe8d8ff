# frozen_string_literal: true

module Railgauge
  module Analysis
    # The change in one metric from a baseline to a variant: its estimate, its interval and its verdict.
    class Pairing
      # An interval from two rounds can be wider than a Float, and JSON has no Infinity.
      LARGEST_LOG = 300.0 #: Float

      # @rbs @plan: Plan
      # @rbs @metric: Metric
      # @rbs @readings: PairedReadings
      # @rbs @estimate: Stats::Estimate?
      # @rbs @baseline_value: Float?

      # The rule by which a plan judges a metric's log ratios.
      #: (Plan, Metric) -> Stats::Rule
      def self.ratio_rule(plan, metric)
        margin = plan.experiment.margin_of(metric.name)
        Stats::Rule.for_log_ratios(level: plan.level, margin:, better: metric.better, counted: metric.counted)
      end

      #: (Float) -> Float
      def self.finite_ratio(log_ratio) = Math.exp(log_ratio.clamp(-LARGEST_LOG, LARGEST_LOG))

      #: (Plan, Array[Round], String, Metric, ?action: String?) -> void
      def initialize(plan, rounds, variant, metric, action: nil)
        @plan = plan
        @metric = metric
        @readings = PairedReadings.new(plan, rounds, variant, metric, action:)
      end

      # The rounds that count.
      #: () -> Integer
      def size = @readings.size

      # What the readings say, whether or not this is a time to look.
      #: () -> String
      def verdict = size.zero? ? "inconclusive" : rule.verdict(estimate)

      # Whether the estimate is a loss that matters, however sure or unsure it is.
      #: () -> bool
      def loses_beyond_margin? = size.positive? && rule.loss?(estimate.mean)

      # The same for a change either way.
      #: () -> bool
      def beyond_margin? = size.positive? && !rule.inside_margin?(estimate.mean)

      #: () -> bool
      def loss_ruled_out? = size.positive? && rule.loss_ruled_out?(estimate)

      # A loss of less than `least_difference`, in the metric's unit, does not count. There must be a round that does.
      #: (least_difference: Float) -> bool
      def clear_of_loss?(least_difference:)
        widened = @readings.logarithmic? ? rule : rule.at_least(least_difference)
        widened.clear_of_loss?(estimate)
      end

      # In the metric's unit, whatever the relative margin comes to.
      #: () -> Float
      def least_margin = [@metric.least_margin, @readings.resolution].max.to_f

      # How many more a verdict would take, if that can be told.
      #: () -> Integer?
      def more_rounds
        return if size.zero?

        total = rule.rounds_for_verdict(estimate)
        total - size if total
      end

      #: () -> Integer?
      def more_rounds_to_rule_out_loss
        total = rule.rounds_to_rule_out_loss(estimate) if size.positive?
        total - size if total
      end

      # Nil unless it is a ratio with an interval.
      #: () -> Stats::Estimate?
      def log_ratio
        estimate if size > 1 && @readings.logarithmic?
      end

      # The numbers of a Comparison, by field.
      #: () -> Hash[Symbol, Float | Integer | nil]
      def figures
        change = estimate.mean
        low, high = rule.interval(estimate)
        {
          baseline_value:, variant_value:, rounds: size,
          ratio: as_ratio(change), low: as_ratio(low), high: as_ratio(high),
          difference: as_difference(change), difference_low: as_difference(low), difference_high: as_difference(high)
        }
      end

      #: () -> bool
      def changed? = %w[better worse].include?(verdict)

      # This and the next two need a round that counts.
      #: () -> Float
      def baseline_value
        @baseline_value ||= @readings.baseline_centre
      end

      #: () -> Float
      def variant_value = @readings.variant_centre

      #: () -> Float
      def difference = variant_value - baseline_value

      # Those of its interval. Empty if it has none.
      #: () -> Array[Float]
      def difference_ends = size.zero? ? [] : rule.interval(estimate).to_a.filter_map { |change| as_difference(change) }

      private

      # A log ratio or a difference.
      #: () -> Stats::Estimate
      def estimate
        @estimate ||= estimate_change
      end

      #: () -> Stats::Estimate
      def estimate_change
        test = @plan.imported_from ? Stats::Welch : Stats::Paired
        return test.log_ratio(@readings.baseline, @readings.variant) if @readings.logarithmic?

        test.difference(@readings.baseline, @readings.variant)
      end

      #: () -> Stats::Rule
      def rule
        return Pairing.ratio_rule(@plan, @metric) if @readings.logarithmic?

        relative = Stats::Rule.for_differences(
          level: @plan.level, margin: @plan.experiment.margin_of(@metric.name), baseline: baseline_value,
          better: @metric.better, counted: @metric.counted
        )
        return relative unless @metric.absolute?

        # A reading below zero is no better than zero, so the margin also spans the way up to there.
        lowest = [baseline_value, variant_value, 0.0].min.to_f
        relative.at_least(least_margin - lowest)
      end

      #: (Float?) -> Float?
      def as_ratio(change)
        return if change.nil? || @metric.absolute?
        return Pairing.finite_ratio(change) if @readings.logarithmic?

        return unless baseline_value.positive? && @readings.never_negative?

        # An interval of differences may reach below zero, where no reading can go.
        (1.0 + change / baseline_value).clamp(0.0..)
      end

      #: (Float?) -> Float?
      def as_difference(change)
        return unless change
        return change.clamp(0.0..) if baseline_value.zero? && @readings.never_negative?
        return change unless @readings.logarithmic?

        baseline_value * (Pairing.finite_ratio(change) - 1)
      end
    end
  end
end
