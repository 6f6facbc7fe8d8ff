# frozen_string_literal: true

module Railgauge
  module Stats
    # Student's t distribution, for whole or fractional degrees of freedom.
    module StudentT
      # @rbs self.@criticals: Hash[Float, Hash[Integer, Float]]

      #: (Integer | Float, Integer | Float) -> Float
      def self.cdf(t, df)
        tail = tail(t.to_f, df.to_f)
        t.negative? ? tail : 1.0 - tail
      end

      #: (Float, Integer | Float) -> Float
      def self.quantile(probability, df)
        raise ArgumentError, "a probability lies between 0 and 1, not at #{probability}" unless probability > 0 && probability < 1

        (probability < 0.5) ? -distance(probability, df.to_f) : distance(1.0 - probability, df.to_f)
      end

      # How many standard errors a two-sided interval reaches each way. A run asks for the same few after every round.
      #: (Float, Integer | Float) -> Float
      def self.critical(level, df)
        return -quantile((1.0 - level) / 2, df) unless df.is_a?(Integer)

        known = (@criticals ||= {})[level] ||= {}
        known[df] ||= critical(level, df.to_f)
      end

      # The probability beyond t on one side, computed directly so that a tiny one keeps its digits.
      #: (Float, Float) -> Float
      def self.tail(t, df)
        raise ArgumentError, "degrees of freedom are positive, not #{df}" unless df > 0

        square = t * t
        IncompleteBeta.regularized(df / (df + square), square / (df + square), df / 2, 0.5) / 2
      end

      # The t that leaves this probability beyond it.
      #: (Float, Float) -> Float
      def self.distance(probability, df)
        return 0.0 if probability >= 0.5

        (0.0..Float::MAX).bsearch { |t| tail(t, df) <= probability } || Float::INFINITY
      end

      private_class_method :tail, :distance
    end
  end
end
