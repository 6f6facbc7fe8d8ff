# frozen_string_literal: true

module Railgauge
  module Stats
    # What it costs to repeat a t test after every round. Looks in a row mostly agree, so each adds only a part of its
    # alpha to the risk. That part is Siegmund's approximation for a random walk that first crosses a bound.
    # test/stats/crossing_simulation.rb measures the true risk, which is a little lower.
    class EveryRound
      REFINEMENTS = 4 #: Integer

      # @rbs @rounds: Array[Integer]

      # The looks follow each other without a gap.
      #: (Array[Integer]) -> void
      def initialize(rounds)
        @rounds = rounds
      end

      # The two-sided alpha of each look that makes `overall` over them all.
      #: (Float) -> Float
      def alpha_per_look(overall)
        alpha = overall
        REFINEMENTS.times { alpha = overall / independent_looks(normal_bound(alpha)) }
        alpha
      end

      private

      # How many unrelated looks would risk as much.
      #: (Float) -> Float
      def independent_looks(bound)
        @rounds.drop(1).map { |round| news_of(stride(bound, round)) }.sum(1.0)
      end

      # About the mean that is just significant after that many rounds, in standard deviations of one round.
      #: (Float, Integer) -> Float
      def stride(bound, round) = Math.sqrt(Math.exp(bound * bound / (round - 1.5)) - 1)

      # The chance that a look which crosses the bound is the first to do so.
      #: (Float) -> Float
      def news_of(stride)
        half = stride / 2
        below = 1 - tail(half)
        stride * (below - 0.5) / (half * below + density(half))
      end

      #: (Float) -> Float
      def normal_bound(alpha) = (0.0..40.0).bsearch { |z| 2 * tail(z) <= alpha }.to_f

      #: (Float) -> Float
      def density(z) = Math.exp(-z * z / 2) / Math.sqrt(Math::PI * 2)

      #: (Float) -> Float
      def tail(z) = Math.erfc(z / Math.sqrt(2)) / 2
    end
  end
end
