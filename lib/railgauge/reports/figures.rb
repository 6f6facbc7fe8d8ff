# frozen_string_literal: true

module Railgauge
  module Reports
    # The numbers of one comparison as text: in percent or, against a baseline of zero, in the metric's unit.
    class Figures
      # Metrics too rare to read per action, and the actions to count them over.
      PER_ACTIONS = {
        "gc_count" => 1000, "minor_gc_count" => 1000, "major_gc_count" => 1000, "minor_pauses" => 1000,
        "major_pauses" => 1000
      }.freeze #: Hash[String, Integer]

      # It is always in MB, and for a million actions.
      GROWTH = "memory_growth" #: String

      # @rbs @comparison: Comparison
      # @rbs @per: String

      # What a metric's figures are called. `per` is the workload's unit.
      #: (String, ?per: String) -> String
      def self.label(metric, per: "action")
        name = metric_name(metric, per:)
        return "#{name} per million #{per}s" if metric == GROWTH

        actions = PER_ACTIONS[metric]
        actions ? "#{name} per #{Numbers.count(actions, per)}" : name
      end

      # A label without the count of actions, which a ratio does not need.
      #: (String, per: String) -> String
      def self.metric_name(metric, per:) = Metric::TABLE[metric]&.label&.sub("action", per) || metric

      # Empty for a figure that a command prints.
      #: (String) -> String
      def self.unit_of(metric) = Metric::TABLE[metric]&.unit.to_s

      #: (String, Float, ?like: Float) -> String
      def self.value(metric, value, like: value)
        return "#{Numbers.megabytes(scaled(metric, value))} MB" if metric == GROWTH

        Numbers.quantity(scaled(metric, value), unit_of(metric), like:)
      end

      # A reading, for as many actions as its label says.
      #: (String, Float) -> Float
      def self.scaled(metric, value) = value * ((metric == GROWTH) ? Numbers::MILLION : PER_ACTIONS.fetch(metric, 1))

      # The ends of an interval as "[-1.2, +4.3]". Empty if there are none.
      #: (Array[String]) -> String
      def self.bracketed(ends) = ends.empty? ? "" : "[#{ends.join(", ")}]"

      #: (Comparison, ?per: String) -> void
      def initialize(comparison, per: "action")
        @comparison = comparison
        @per = per
      end

      #: () -> String
      def label = Figures.label(@comparison.metric, per: @per)

      # The baseline's and the variant's.
      #: () -> Array[String]
      def values = means.map { |mean| amount(mean) }

      #: () -> String
      def change
        ratio = @comparison.ratio
        ratio ? "#{Numbers.change(ratio)}%" : signed(@comparison.difference)
      end

      # The interval's two ends without their unit, which is that of `change`. Empty if there is no interval.
      #: () -> Array[String]
      def ends
        return [@comparison.low, @comparison.high].compact.map { |ratio| Numbers.change(ratio) } if @comparison.ratio

        differences = [@comparison.difference_low, @comparison.difference_high].compact
        differences.map { |difference| signed(difference).sub(/ .*/, "") }
      end

      # Such as "[-1.2, +4.3]", or empty.
      #: () -> String
      def interval = Figures.bracketed(ends)

      # Such as "+1.5% [-1.2, +4.3]".
      #: () -> String
      def change_with_interval = "#{change} #{interval}".strip

      # Such as "-1.2 to +4.3%".
      #: () -> String?
      def range
        "#{ends.join(" to ")}#{unit}" if ends.any?
      end

      # Such as "+1.5% (-1.2 to +4.3%)".
      #: () -> String
      def change_with_range = range ? "#{change} (#{range})" : change

      # For a sentence that gives the direction in words.
      #: () -> String
      def size = change.delete("+-")

      # The smaller size first.
      #: () -> String
      def size_range
        sizes = ends.map { |text| text.delete("+-") }
        sizes.reverse! if @comparison.difference.negative?
        "#{sizes.join(" to ")}#{unit}"
      end

      private

      #: () -> Array[Float]
      def means = [@comparison.baseline_value, @comparison.variant_value]

      #: () -> String
      def unit = @comparison.ratio ? "%" : change[/ .*/].to_s

      #: (Float) -> String
      def signed(difference) = "#{"+" if difference.positive?}#{amount(difference)}"

      # The smaller mean picks the unit, so that it does not vanish behind zeros.
      #: (Float) -> String
      def amount(value)
        like = means.reject(&:zero?).min || 0.0
        Figures.value(@comparison.metric, value, like:)
      end
    end
  end
end
