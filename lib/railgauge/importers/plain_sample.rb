# frozen_string_literal: true

module Railgauge
  module Importers
    # Describes some numbers as Rails Ruby Bench's process.rb does. Each figure is nil if there are too few for it.
    # To agree to the last digit, the arithmetic is the plainest, in the same order. Stats is more exact.
    class PlainSample
      attr_reader :sorted #: Array[Float]

      #: (Array[Float]) -> void
      def initialize(sorted)
        @sorted = sorted
      end

      #: (Array[Integer]) -> Hash[String, Float?]
      def percentiles(percents) = percents.to_h { |percent| [percent.to_s, percentile(percent)] }

      #: () -> Float?
      def median = percentile(50)

      #: () -> Float?
      def mean
        plain_sum(sorted) / sorted.size unless sorted.empty?
      end

      # In one pass, with the smallest value taken off.
      #: () -> Float?
      def variance
        count = sorted.size
        return if count < 2

        shifted = sorted.map { |value| value - sorted.fetch(0) }
        sum = plain_sum(shifted)
        sum_of_squares = plain_sum(shifted.map { |value| value * value })
        (sum_of_squares - sum * sum / count) / (count - 1)
      end

      private

      #: (Integer) -> Float?
      def percentile(percent)
        return if sorted.empty?

        rank = percent * 0.01 * (sorted.size - 1)
        below = sorted.fetch(rank.floor)
        above = sorted.at(rank.floor + 1)
        return below unless above

        below + (above - below) * (rank - rank.floor)
      end

      # Array#sum corrects its rounding.
      #: (Array[Float]) -> Float
      def plain_sum(values) = values.inject(0.0, :+)
    end
  end
end
