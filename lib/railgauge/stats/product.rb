# frozen_string_literal: true

module Railgauge
  module Stats
    # The product of independent ratios, as a sum of their logarithms.
    #
    # A run stops early where its spread looks small. So each has the reach of its own t interval, or the one that the
    # spread of all runs would give it if that is more. The reaches add as errors do.
    class Product < Value
      # A history is looked at after every run, so this is far above 95%.
      LEVEL = 0.995 #: Float

      attr_reader :mean #: Float
      attr_reader :reach #: Float

      # Estimates that are all without noise are taken as exact.
      #: (Array[Estimate]) -> Product
      def self.of(log_ratios)
        of_one_round = pooled_reach(log_ratios)
        reaches = log_ratios.map do |estimate|
          own = estimate.noise.to_f * StudentT.critical(LEVEL, estimate.df)
          [own, of_one_round / Math.sqrt(estimate.count)].max.to_f
        end
        new(mean: log_ratios.sum(0.0, &:mean), reach: Math.sqrt(reaches.sum(0.0, &:abs2)))
      end

      #: (Array[Estimate]) -> Float
      def self.pooled_reach(log_ratios)
        df = log_ratios.sum { |estimate| estimate.df.floor }
        squares = log_ratios.sum(0.0) { |estimate| estimate.noise.to_f.abs2 * estimate.count * estimate.df.floor }
        Math.sqrt(squares / df) * StudentT.critical(LEVEL, df)
      end
      private_class_method :pooled_reach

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
