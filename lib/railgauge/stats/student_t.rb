# frozen_string_literal: true

module Railgauge
  module Stats
    # Student's t distribution, for whole or fractional degrees of freedom.
    module StudentT
      # A run asks for the same few critical values after every round. These are by level and degrees of freedom.
      KNOWN_CRITICALS = {} #: Hash[[Float, Integer], Float]
      private_constant :KNOWN_CRITICALS

      # The probability beyond t on one side, computed directly so that a tiny one keeps its digits.
      #: (Float, Float) -> Float
      def self.tail(t, df)
        raise ArgumentError, "degrees of freedom are positive, not #{df}" unless df > 0

        square = t * t
        IncompleteBeta.regularized(df / (df + square), square / (df + square), df / 2, 0.5) / 2
      end

      #: (Float, Integer | Float) -> Float
      def self.quantile(probability, df)
        unless probability > 0 && probability < 1
          raise ArgumentError, "a probability lies between 0 and 1, not at #{probability}"
        end

        (probability < 0.5) ? -distance(probability, df.to_f) : distance(1.0 - probability, df.to_f)
      end

      # How many standard errors a two-sided interval reaches each way.
      #: (Float, Integer | Float) -> Float
      def self.critical(level, df)
        return -quantile((1.0 - level) / 2, df) unless df.is_a?(Integer)

        KNOWN_CRITICALS[[level, df]] ||= critical(level, df.to_f)
      end

      # The t that leaves this probability beyond it.
      #: (Float, Float) -> Float
      def self.distance(probability, df)
        return 0.0 if probability >= 0.5

        (0.0..Float::MAX).bsearch { |t| tail(t, df) <= probability } || Float::INFINITY
      end

      private_class_method :distance
    end
  end
end
