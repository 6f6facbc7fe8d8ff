# frozen_string_literal: true

module Railgauge
  module Stats
    # A change and its uncertainty, on a scale where zero is no change: a log ratio or a difference.
    class Estimate < Value
      # A constant ratio leaves a standard error near 2e-16 from rounding alone. No real reading is within 1e-12.
      ROUNDING = 1e-12 #: Float

      defaults scale: 1.0

      attr_reader :mean #: Float
      # Nil when there is only one value.
      attr_reader :standard_error #: Float?
      attr_reader :df #: Integer | Float
      # The pairs behind it or, unpaired, the size of the smaller sample.
      attr_reader :count #: Integer
      # The size of the readings, against which rounding is judged.
      attr_reader :scale #: Float

      # The mean of independent changes.
      #: (Array[Float], ?scale: Float) -> Estimate
      def self.of(changes, scale: 1.0)
        count = changes.size
        standard_error = Math.sqrt(Descriptive.variance(changes) / count) if count > 1
        new(mean: Descriptive.mean(changes), standard_error:, df: count - 1, count:, scale:)
      end

      # The mean of independent estimates, each with equal weight. Its degrees of freedom are Satterthwaite's.
      #: (Array[Estimate]) -> Estimate
      def self.mean_of(estimates)
        variance = estimates.sum(0.0, &:variance)
        uncertainty_of_variance = estimates.sum(0.0) { |estimate| estimate.variance.abs2 / estimate.df }
        count = estimates.map(&:count).min.to_i
        df = uncertainty_of_variance.zero? ? count - 1 : variance.abs2 / uncertainty_of_variance
        mean = Descriptive.mean(estimates.map(&:mean))
        new(mean:, standard_error: Math.sqrt(variance) / estimates.size, df:, count:)
      end

      # Of the mean. Zero when there is only one value.
      #: () -> Float
      def variance = standard_error.to_f.abs2

      # The standard error, unless there is none or it is only rounding.
      #: () -> Float?
      def noise
        error = standard_error
        error if error && error > ROUNDING * scale
      end

      #: () -> bool
      def degenerate? = noise.nil?

      #: (Float) -> [Float, Float]?
      def interval(level)
        error = noise
        return unless error

        reach = StudentT.critical(level, df) * error
        [mean - reach, mean + reach]
      end
    end
  end
end
