# frozen_string_literal: true

module Railgauge
  module Stats
    # Turns an estimate into one of the four verdicts, and tells how far an inconclusive one is from a verdict.
    class Rule < Value
      # From here on, t is as good as normal.
      MANY_ROUNDS = 1000 #: Integer
      HOPELESS_ROUNDS = 1_000_000 #: Integer

      defaults better: :lower, counted: false

      attr_reader :level #: Float
      # The margin's ends, on the estimate's scale.
      attr_reader :lower #: Float
      attr_reader :upper #: Float
      attr_reader :better #: :lower | :higher
      # True takes an exact repeat as real. A clock that repeats exactly is broken, and gets no verdict.
      attr_reader :counted #: bool

      #: (level: Float, margin: Float, ?better: :lower | :higher, ?counted: bool) -> Rule
      def self.for_log_ratios(level:, margin:, better: :lower, counted: false)
        bound = Math.log(1.0 + margin)
        new(level:, lower: -bound, upper: bound, better:, counted:)
      end

      # The same margin as for log ratios, in the units of a baseline of this size.
      #: (level: Float, margin: Float, baseline: Float, ?better: :lower | :higher, ?counted: bool) -> Rule
      def self.for_differences(level:, margin:, baseline:, better: :lower, counted: false)
        bound = baseline.abs * margin
        new(level:, lower: -bound / (1.0 + margin), upper: bound, better:, counted:)
      end

      #: (Estimate) -> [Float, Float]?
      def interval(estimate)
        return [estimate.mean, estimate.mean] if counted && estimate.count > 1 && estimate.degenerate?

        estimate.interval(level)
      end

      #: (Estimate) -> String
      def verdict(estimate)
        ends = interval(estimate) or return "inconclusive"
        low, high = ends
        return "equivalent" if low >= lower && high <= upper
        return "inconclusive" if inside?(estimate.mean) || 0.0.between?(low, high)

        (estimate.mean.negative? == (better == :lower)) ? "better" : "worse"
      end

      # The count of rounds in all that would give a verdict, were the mean and the spread to stay as they are.
      #: (Estimate) -> Integer?
      def rounds_for_verdict(estimate)
        return estimate.count if verdict(estimate) != "inconclusive"

        error = estimate.noise or return
        spread_in_reaches = error * Math.sqrt(estimate.count) / reach_for_verdict(estimate.mean)
        least = (StudentT.critical(level, MANY_ROUNDS) * spread_in_reaches).abs2
        return if least > HOPELESS_ROUNDS

        first = (least > estimate.count) ? least.ceil : estimate.count + 1
        (first..MANY_ROUNDS).find { |count| (StudentT.critical(level, count - 1) * spread_in_reaches).abs2 <= count } || first
      end

      # The least true change that that many rounds would show 4 times in 5, given one round's spread.
      #: (Float, Integer) -> Float
      def detectable(spread, rounds) = (StudentT.critical(level, rounds - 1) + StudentT.quantile(0.8, rounds - 1)) * spread / Math.sqrt(rounds)

      private

      #: (Float) -> bool
      def inside?(change) = change.between?(lower, upper)

      # An estimate just inside the margin would need endless rounds to stay there, but by then it has moved.
      #: (Float) -> Float
      def reach_for_verdict(change)
        return change.abs unless inside?(change)

        room = change.negative? ? change - lower : upper - change
        (room > upper / 4) ? room : upper / 4
      end
    end
  end
end
