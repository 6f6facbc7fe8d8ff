# frozen_string_literal: true

module Railgauge
  module Stats
    # Pocock's bound: the one threshold that, used at every look at a growing normal sample, is crossed by chance
    # with a given probability.
    class Pocock
      # Simpson's rule over this many steps gives the bound to four digits. It must be even.
      STEPS = 24 #: Integer
      REFINEMENTS = 6 #: Integer

      # @rbs @looks: Array[Integer]

      #: (Array[Integer]) -> void
      def initialize(looks)
        @looks = looks
      end

      # The two-sided alpha of each look that makes `overall` over them all.
      #: (Float) -> Float
      def alpha_per_look(overall)
        bound = 2.4
        # Newton's method: the logarithm of a normal tail falls at about the rate of its bound.
        REFINEMENTS.times { bound += Math.log(chance_of_crossing(bound) / overall) / (bound + 0.2) }
        2.0 * tail(bound)
      end

      private

      # Follows the running sum from look to look. It is symmetric, so only its size is kept, as mass at points.
      #: (Float) -> Float
      def chance_of_crossing(bound)
        masses = [[0.0, 1.0]] #: Array[[Float, Float]]
        previous = 0
        # Not `sum` with this block: given a Float to start from, Ruby 4.0.6 yields the first element twice.
        chances = @looks.map do |look|
          spread = Math.sqrt(look - previous)
          edge = bound * Math.sqrt(look)
          crossed = mass_beyond(masses, edge, spread)
          masses = survivors(masses, edge, spread) unless look == @looks.last
          previous = look
          crossed
        end
        chances.sum(0.0)
      end

      # The mass that the next step, of that spread, carries past the edge on either side.
      #: (Array[[Float, Float]], Float, Float) -> Float
      def mass_beyond(masses, edge, spread)
        masses.sum(0.0) { |at, mass| mass * (tail((edge - at) / spread) + tail((edge + at) / spread)) }
      end

      # Where the rest of the mass lies after that step. The densities from a point and from its mirror image add up
      # to a product with one cosh, which keeps the inner loop short.
      #: (Array[[Float, Float]], Float, Float) -> Array[[Float, Float]]
      def survivors(masses, edge, spread)
        step = edge / STEPS
        weights = masses.map { |at, mass| weighed(at / spread, mass) }
        (0..STEPS).map do |index|
          to = step * index
          z = to / spread
          height = weights.sum(0.0) { |from, weight| weight * Math.cosh(z * from) }
          [to, height * density(z) / spread * step * simpson_weight(index) / 3]
        end
      end

      #: (Float, Float) -> [Float, Float]
      def weighed(z, mass) = [z, 2 * mass * Math.exp(-z * z / 2)]

      #: (Integer) -> Integer
      def simpson_weight(index)
        return 1 if index == 0 || index == STEPS

        index.odd? ? 4 : 2
      end

      #: (Float) -> Float
      def density(z) = Math.exp(-z * z / 2) / Math.sqrt(Math::PI * 2)

      #: (Float) -> Float
      def tail(z) = Math.erfc(z / Math.sqrt(2)) / 2
    end
  end
end
