# frozen_string_literal: true

module Railgauge
  module Stats
    # The product of independent ratios, as a sum of their logarithms.
    #
    # A run stops early where its spread looks small, so errors that were pooled would be too small. Each keeps the
    # reach of its own t interval instead, and the reaches add as errors do.
    class Product < Value
      # A history is looked at after every run, so this is far above 95%.
      LEVEL = 0.995 #: Float

      attr_reader :mean #: Float
      attr_reader :reach #: Float

      # An estimate without noise is taken as exact.
      #: (Array[Estimate]) -> Product
      def self.of(log_ratios)
        reaches = log_ratios.map { |estimate| estimate.noise.to_f * StudentT.critical(LEVEL, estimate.df) }
        new(mean: log_ratios.sum(0.0, &:mean), reach: Math.sqrt(reaches.sum(0.0, &:abs2)))
      end

      #: () -> Float
      def low = mean - reach

      #: () -> Float
      def high = mean + reach

      # As of one comparison.
      #: (margin: Float, better: :lower | :higher) -> String
      def verdict(margin:, better:)
        Rule.for_log_ratios(level: LEVEL, margin:, better:).verdict_within(mean, low, high)
      end
    end
  end
end
