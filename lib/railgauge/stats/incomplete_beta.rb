# frozen_string_literal: true

module Railgauge
  module Stats
    # The regularized incomplete beta function, from which the t distribution follows.
    module IncompleteBeta
      PRECISION = 1e-15 #: Float
      MAX_TERMS = 10_000 #: Integer
      # Stands in for a denominator of zero.
      TINY = 1e-300 #: Float

      # The caller gives `rest`, which is 1 - x, because subtracting here would lose its digits when x is near 1.
      #: (Float, Float, Float, Float) -> Float
      def self.regularized(x, rest, a, b)
        return 0.0 if x <= 0
        return 1.0 if rest <= 0

        front = Math.exp(a * Math.log(x) + b * Math.log(rest) - log_beta(a, b))
        # The fraction converges quickly only below the mean; above it, the mirror image does.
        if x < (a + 1) / (a + b + 2)
          front / (a * fraction(x, a, b))
        else
          1.0 - front / (b * fraction(rest, b, a))
        end
      end

      #: (Float, Float) -> Float
      def self.log_beta(a, b) = Math.lgamma(a)[0] + Math.lgamma(b)[0] - Math.lgamma(a + b)[0]

      # 1 + d1 / (1 + d2 / (1 + ...)), by Lentz's method.
      #: (Float, Float, Float) -> Float
      def self.fraction(x, a, b)
        value = 1.0
        upper = 1.0
        lower = 0.0
        1.upto(MAX_TERMS) do |index|
          term = term(index, x, a, b)
          lower = 1.0 / nonzero(1.0 + term * lower)
          upper = nonzero(1.0 + term / upper)
          value *= upper * lower
          break if (upper * lower - 1).abs < PRECISION
        end
        value
      end

      #: (Integer, Float, Float, Float) -> Float
      def self.term(index, x, a, b)
        half = index / 2
        numerator = index.even? ? (b - half) * half : -(a + half) * (a + b + half)
        numerator * x / ((a + index - 1) * (a + index))
      end

      #: (Float) -> Float
      def self.nonzero(value) = (value.abs < TINY) ? TINY : value

      private_class_method :log_beta, :fraction, :term, :nonzero
    end
  end
end
