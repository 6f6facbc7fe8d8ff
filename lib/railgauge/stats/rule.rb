# frozen_string_literal: true

module Railgauge
  module Stats
    # Turns an estimate into one of the four verdicts, and tells how far an inconclusive one is from a verdict.
    class Rule < Value
      # From here on, t is as good as normal.
      MANY_ROUNDS = 1000 #: Integer
      HOPELESS_ROUNDS = 1_000_000 #: Integer
      # How often a change must show for it to count as detectable.
      POWER = 0.8 #: Float

      # Of the margin. From an estimate within this after three rounds, no two more could prove a loss beyond the
      # margin, even at 95%: they would have to lie too far out.
      CLEAR_SHARE = 0.4 #: Float
      CLEAR_STANDARD_ERRORS = 1.5 #: Float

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

      # The same with a margin that reaches at least this far on both sides.
      #: (Float) -> Rule
      def at_least(bound) = with(lower: [lower, -bound].min, upper: [upper, bound].max)

      #: (Estimate) -> [Float, Float]?
      def interval(estimate)
        return [estimate.mean, estimate.mean] if counted && estimate.count > 1 && estimate.degenerate?

        estimate.interval(level)
      end

      #: (Estimate) -> String
      def verdict(estimate)
        ends = interval(estimate)
        return "inconclusive" unless ends

        verdict_within(estimate.mean, ends.first, ends.last)
      end

      # Of a change whose interval is known.
      #: (Float, Float, Float) -> String
      def verdict_within(change, low, high)
        return "equivalent" if low >= lower && high <= upper
        return "inconclusive" if inside_margin?(change) || 0.0.between?(low, high)

        improvement?(change) ? "better" : "worse"
      end

      # Whether a change is for the worse, and beyond the margin.
      #: (Float) -> bool
      def loss?(change) = !inside_margin?(change) && !improvement?(change)

      #: (Float) -> bool
      def inside_margin?(change) = change.between?(lower, upper)

      # Whether the interval leaves no room for a loss that matters, however large a gain it allows.
      #: (Estimate) -> bool
      def loss_ruled_out?(estimate) = interval(estimate)&.none? { |change| loss?(change) } || false

      # Whether the estimate is so far from a loss that matters that more rounds would hardly make it one.
      #: (Estimate) -> bool
      def clear_of_loss?(estimate)
        error = estimate.standard_error
        return false unless error

        loss = as_loss(estimate.mean)
        loss <= most_loss * CLEAR_SHARE && loss + error * CLEAR_STANDARD_ERRORS <= most_loss
      end

      # The count of rounds in all that would give a verdict, were the mean and the spread to stay as they are.
      #: (Estimate) -> Integer?
      def rounds_for_verdict(estimate)
        return estimate.count if verdict(estimate) != "inconclusive"

        rounds_to_reach(estimate, reach_for_verdict(estimate.mean))
      end

      # The same for ruling a loss out. Nil if the estimate is one.
      #: (Estimate) -> Integer?
      def rounds_to_rule_out_loss(estimate)
        return estimate.count if loss_ruled_out?(estimate)

        room = most_loss - as_loss(estimate.mean)
        rounds_to_reach(estimate, room) if room.positive?
      end

      # The least true change that that many rounds would show 4 times in 5, given one round's spread.
      #: (Float, Integer) -> Float
      def detectable(spread, rounds)
        df = rounds - 1
        standard_errors = StudentT.critical(level, df) + StudentT.quantile(POWER, df)
        standard_errors * spread / Math.sqrt(rounds)
      end

      private

      #: (Float) -> Float
      def as_loss(change) = (better == :lower) ? change : -change

      #: () -> Float
      def most_loss = (better == :lower) ? upper : -lower

      # The rounds in all after which the interval would reach no further than that on each side.
      #: (Estimate, Float) -> Integer?
      def rounds_to_reach(estimate, reach)
        error = estimate.noise
        return unless error

        spread_in_reaches = error * Math.sqrt(estimate.count) / reach
        least = rounds_to_narrow(spread_in_reaches, df: MANY_ROUNDS)
        return if least > HOPELESS_ROUNDS

        first = (least > estimate.count) ? least.ceil : estimate.count + 1
        enough = (first..MANY_ROUNDS).find { |count| rounds_to_narrow(spread_in_reaches, df: count - 1) <= count }
        enough || first
      end

      #: (Float) -> bool
      def improvement?(change) = change.negative? == (better == :lower)

      # The rounds after which an interval reaches no further than a verdict allows.
      #: (Float, df: Integer) -> Float
      def rounds_to_narrow(spread_in_reaches, df:) = (StudentT.critical(level, df) * spread_in_reaches).abs2

      # An estimate just inside the margin would need endless rounds to stay there, but by then it has moved.
      #: (Float) -> Float
      def reach_for_verdict(change)
        return change.abs unless inside_margin?(change)

        room = change.negative? ? change - lower : upper - change
        least_room = upper / 4
        (room > least_room) ? room : least_room
      end
    end
  end
end
