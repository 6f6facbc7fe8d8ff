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
      def self.geometric_mean(values) = Math.exp(mean(values.map { |value| Math.log(value) }))

      #: (Array[Float]) -> Float
      def self.median(values) = percentile(values, 50)

      # Interpolates linearly between the two nearest ranks.
      #: (Array[Float], Integer | Float) -> Float
      def self.percentile(values, percent)
        raise ArgumentError, "a percentile needs a value" if values.empty?
        raise ArgumentError, "a percentile lies from 0 to 100, not at #{percent}" unless (0..100).cover?(percent)

        sorted = values.sort
        rank = percent.to_f / 100 * (sorted.size - 1)
        below = sorted.fetch(rank.floor)
        below + (sorted.fetch(rank.ceil) - below) * (rank - rank.floor)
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
    end
  end
end
