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

        # As a user's number and a position, the plays that it takes to draw every element. They are shuffled, since
        # time may end a tour early, and sample rows belong to the users in turn.
        #: (Integer) -> Array[[Integer, Integer]]
        def stops(users)
          random = Tryout::SEED.random("tour")
          all = (0...by_user.map(&:size).max.to_i).flat_map do |position|
            numbers = by_user.one? ? [random.rand(users) + 1] : (1..users).to_a
            numbers.map do |user|
              [user, position] #: [Integer, Integer]
            end
          end
          all.first(1) + all.drop(1).shuffle(random:)
        end
      end
    end
  end
end
