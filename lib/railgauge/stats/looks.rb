# frozen_string_literal: true

module Railgauge
  module Stats
    # The round counts at which a verdict may be given, and the confidence level that pays for looking that often.
    class Looks < Value
      # The most that a whole experiment may risk of calling no change better or worse.
      FALSE_ALARMS = 0.05 #: Float
      # Two rounds would need a mean of over 100 standard errors.
      FIRST = 3 #: Integer
      # The rounds from one look to the next, where not every round has one.
      STRIDE = 5 #: Integer
      # Beyond this, five more rounds add little and each look still costs, so the gaps grow by a quarter.
      THIN_AFTER = 60 #: Integer
      # Pocock's bound takes the spread as known. A t test estimates it afresh at each look, so its looks agree less
      # and raise more alarms. This factor gives 98.75% for six looks, which simulation puts just under 5%.
      SAFETY = 0.885 #: Float

      # Ascending; the last is the most rounds.
      attr_reader :rounds #: Array[Integer]
      attr_reader :level #: Float

      #: (max_rounds: Integer, ?exact: bool, ?comparisons: Integer, ?every_round: bool) -> Looks
      def self.for(max_rounds:, exact: false, comparisons: 1, every_round: true)
        raise ArgumentError, "an interval needs at least 2 rounds, not #{max_rounds}" if max_rounds < 2 && !exact

        rounds = exact ? [max_rounds] : schedule(max_rounds, every_round:)
        # Bonferroni, not Holm: a comparison's level must not depend on rivals that stop at other looks. It is the
        # overall risk that is shared out: dividing the alpha of each look instead gives 5.6% for ten comparisons.
        risk = (comparisons > 1) ? FALSE_ALARMS / comparisons : FALSE_ALARMS
        level = 1.0 - alpha_per_look(rounds, risk)
        new(rounds: rounds.freeze, level: level.round(12).to_f)
      end

      # The two-sided alpha of each of these looks that makes `risk` over them all.
      #: (Array[Integer], Float) -> Float
      def self.alpha_per_look(rounds, risk)
        return risk if rounds.one?
        return floor_to_three_digits(EveryRound.new(rounds).alpha_per_look(risk)) if rounds.first == FIRST

        floor_to_three_digits(Pocock.new(rounds).alpha_per_look(risk) * SAFETY)
      end

      #: (Integer, every_round: bool) -> Array[Integer]
      def self.schedule(max_rounds, every_round:)
        return (FIRST...max_rounds).to_a << max_rounds if every_round

        rounds = [] #: Array[Integer]
        look = STRIDE
        while look < max_rounds
          rounds << look
          look += gap_after(look)
        end
        rounds << max_rounds
      end

      #: (Integer) -> Integer
      def self.gap_after(look)
        return STRIDE if look < THIN_AFTER

        quarter = look / 4
        quarter - quarter % STRIDE
      end

      #: (Float) -> Float
      def self.floor_to_three_digits(alpha)
        scale = 10.0**(2 - Math.log10(alpha).floor)
        (alpha * scale).floor / scale
      end

      private_class_method :schedule, :gap_after, :floor_to_three_digits
    end
  end
end
