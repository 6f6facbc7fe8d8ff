# frozen_string_literal: true

module Railgauge
  module Reports
    # The numbers of one comparison as text: in percent or, against a baseline of zero, in the metric's unit.
    class Figures
      # Metrics too rare to read per action, and the actions to count them over.
      PER_ACTIONS = {"gc_count" => 1000, "minor_gc_count" => 1000, "major_gc_count" => 1000}.freeze #: Hash[String, Integer]

      # @rbs @comparison: Comparison
      # @rbs @per: String

      # `per` is the workload's unit.
      #: (String, ?per: String) -> String
      def self.label(metric, per: "action")
        actions = PER_ACTIONS[metric]
        label = Metric::TABLE[metric]&.label&.sub("action", per) || metric
        actions ? "#{label} per #{Numbers.count(actions, per)}" : label
      end

      #: (String, Float, ?like: Float) -> String
      def self.value(metric, value, like: value)
        Numbers.quantity(value * PER_ACTIONS.fetch(metric, 1), Metric::TABLE[metric]&.unit.to_s, like:)
      end

      #: (Comparison, ?per: String) -> void
      def initialize(comparison, per: "action")
        @per = per
        @comparison = comparison
      end

      #: () -> String
      def label = Figures.label(@comparison.metric, per: @per)

      # The baseline's and the variant's.
      #: () -> Array[String]
      def values = [@comparison.baseline_value, @comparison.variant_value].map { |value| amount(value) }

      #: () -> String
      def change
        ratio = @comparison.ratio
        ratio ? "#{Numbers.change(ratio)}%" : signed(@comparison.difference)
      end

      # The interval's two ends without their unit, which is that of `change`.
      #: () -> Array[String]?
      def ends
        ends = [@comparison.low, @comparison.high].compact.map { |ratio| Numbers.change(ratio) }
        ends = differences.map { |difference| signed(difference).sub(/ .*/, "") } unless @comparison.ratio
        ends unless ends.empty?
      end

      # Such as "[-1.2, +4.3]", or empty.
      #: () -> String
      def interval = ends&.then { |both| "[#{both.join(", ")}]" }.to_s

      # Such as "-1.2 to +4.3%".
      #: () -> String?
      def range = ends&.then { |both| "#{both.join(" to ")}#{unit}" }

      # For a sentence that gives the direction in words.
      #: () -> String
      def size = change.delete("+-")

      #: () -> String
      def size_range
        sizes = ends.to_a.map { |text| text.delete("+-") }
        "#{(@comparison.difference.negative? ? sizes.reverse : sizes).join(" to ")}#{unit}"
      end

      private

      #: () -> Array[Float]
      def differences = [@comparison.difference_low, @comparison.difference_high].compact

      #: () -> String
      def unit = @comparison.ratio ? "%" : change[/ .*/].to_s

      #: (Float) -> String
      def signed(difference) = "#{"+" if difference.positive?}#{amount(difference)}"

      # The smaller value picks the unit, so that it does not vanish behind zeros.
      #: (Float) -> String
      def amount(value)
        like = [@comparison.baseline_value, @comparison.variant_value].reject(&:zero?).min || 0.0
        Figures.value(@comparison.metric, value, like:)
      end
    end
  end
end
