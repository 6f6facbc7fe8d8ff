# frozen_string_literal: true

module Railgauge
  module Stats
    # Summaries of a list of numbers. Too short a list is an ArgumentError, never a zero or a NaN.
    module Descriptive
      #: (Array[Float]) -> Float
      def self.mean(values)
        raise ArgumentError, "a mean needs a value" if values.empty?

        values.sum(0.0) / values.size
      end

      #: (Array[Float]) -> Float
      def self.geometric_mean(values)
        logarithms = values.map { |value| Math.log(value) }
        Math.exp(mean(logarithms))
      end

      #: (Array[Float]) -> Float
      def self.median(values) = percentile(values, 50)

      # Interpolates linearly between the two nearest ranks.
      #: (Array[Float], Integer | Float) -> Float
      def self.percentile(values, percent) = at(values.sort, percent)

      # The same, of values that are sorted already.
      #: (Array[Float], Integer | Float) -> Float
      def self.at(sorted, percent)
        raise ArgumentError, "a percentile needs a value" if sorted.empty?
        raise ArgumentError, "a percentile lies from 0 to 100, not at #{percent}" unless (0..100).cover?(percent)

        rank = percent.to_f / 100 * (sorted.size - 1)
        below = sorted.fetch(rank.floor)
        above = sorted.fetch(rank.ceil)
        below + (above - below) * (rank - rank.floor)
      end

      # The same for several, by their names.
      #: (Array[Float], Hash[String, Integer]) -> Hash[String, Float]
      def self.at_each(sorted, percents) = percents.transform_values { |percent| at(sorted, percent).to_f }

      # At most `count` values, to 4 digits, that are spread as these sorted ones are.
      #: (Array[Float], ?Integer) -> Array[Float]
      def self.quantiles(sorted, count = 100)
        chosen = (sorted.size <= count) ? sorted : evenly_ranked(sorted, count)
        chosen.map { |value| format("%.4g", value).to_f }
      end

      # Of the least-squares line through points of x and y.
      #: (Array[[Float, Float]]) -> Float
      def self.slope(points)
        mean_x = mean(points.map(&:first))
        mean_y = mean(points.map(&:last))
        x_squares = points.map { |x, _| (x - mean_x).abs2 }.sum(0.0)
        raise ArgumentError, "a slope needs two different x" if x_squares.zero?

        products = points.map { |x, y| (x - mean_x) * (y - mean_y) }.sum(0.0)
        products / x_squares
      end

      # Divides by n - 1. The mean is taken off first, as a sum of squares loses a small spread around a large value.
      #: (Array[Float]) -> Float
      def self.variance(values)
        raise ArgumentError, "a variance needs two values" if values.size < 2

        centre = mean(values)
        values.sum(0.0) { |value| (value - centre) * (value - centre) } / (values.size - 1)
      end

      #: (Array[Float]) -> Float
      def self.stddev(values) = Math.sqrt(variance(values))

      # The middle of each of `count` equal parts.
      #: (Array[Float], Integer) -> Array[Float]
      def self.evenly_ranked(sorted, count) = Array.new(count) { |index| at(sorted, (index + 0.5) * 100 / count) }

      private_class_method :evenly_ranked
    end
  end
end
