# frozen_string_literal: true

module Railgauge
  module Measuring
    module Turns
      # Who goes when. The first to get an action meets colder caches than the next, so each variant takes each place
      # equally often for each kind of action, in an order that no periodic noise can follow.
      class TurnOrder
        # @rbs @count: Integer
        # @rbs @random: Random
        # @rbs @pending: Hash[String, Array[Array[Integer]]]

        #: (Integer, Random) -> void
        def initialize(count, random)
          @count = count
          @random = random
          @pending = {}
        end

        # The indexes of the variants.
        #: (String) -> Array[Integer]
        def next_for(action)
          orders = @pending[action] ||= []
          orders.concat(latin_square) if orders.empty?
          orders.pop || []
        end

        private

        # As many orders as variants, in which each variant has each place once.
        #: () -> Array[Array[Integer]]
        def latin_square
          first_order = (0...@count).to_a.shuffle(random: @random)
          rotations = Array.new(@count) { |shift| first_order.rotate(shift) }
          rotations.shuffle(random: @random)
        end
      end
    end
  end
end
