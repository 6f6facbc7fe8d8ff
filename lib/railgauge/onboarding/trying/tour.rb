# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Trying
      # A list of records that gives the element that is asked for, so that a try can go through them all.
      class Tour < Traffic::Records::List
        attr_writer :position #: Integer

        #: (Traffic::Records::List) -> void
        def initialize(list)
          super(list.by_user, failure: list.failure)
          @position = 0
        end

        # @rbs override
        def draw(user_number, _random, _skew)
          elements = of_user(user_number)
          elements.fetch(@position % elements.size)
        end

        # As a user's number and a position, the plays that it takes to draw every element.
        #: (Integer) -> Array[[Integer, Integer]]
        def stops(users)
          positions = (0...by_user.map(&:size).max.to_i).to_a
          return positions.map { |position| [position % users + 1, position] } if by_user.one?

          positions.flat_map { |position| (1..users).map { |user| [user, position] } } #: Array[[Integer, Integer]]
        end
      end
    end
  end
end
