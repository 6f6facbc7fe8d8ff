# frozen_string_literal: true

module Railgauge
  module Measuring
    module Pilots
      # When one process's collections of one kind fell due, counted in actions from a full collection.
      class GcCycle < Value
        # Ruby raises its limits by a fifth or more at each collection, so two gaps that grew by less have stopped
        # growing.
        MOST_GROWTH = 1.15 #: Float
        # A gap that is this much of the last ones is as good as grown.
        GROWN_SHARE = 0.8 #: Float
        STEADY_GAPS = 4 #: Integer

        defaults ages: []

        # Of each collection, ascending.
        attr_reader :ages #: Array[Integer]

        # With all of that many collections, of which the new ones fell due by that age.
        #: (Integer, age: Integer) -> GcCycle
        def counted(count, age:)
          last_age = ages.last || 0
          more = count - ages.size
          return self unless more.positive?

          with(ages: ages + Array.new(more) { |index| last_age + (age - last_age) * (index + 1) / more })
        end

        #: () -> bool
        def seen? = ages.any?

        # The actions from one collection to the next, lately. Zero if there was none.
        #: () -> Integer
        def period = seen? ? gaps.last(2).sum / gaps.last(2).size : 0

        # Whether the gaps have stopped growing. Ages are known only to within `step` actions.
        #: (step: Integer) -> bool
        def steady?(step:)
          return false if ages.size < STEADY_GAPS

          latest = gaps.last(STEADY_GAPS)
          latest.last(2).sum <= latest.first(2).sum * MOST_GROWTH + step
        end

        # The age from which collections were as rare as they are now.
        #: () -> Integer
        def grown_at
          short_gaps = gaps.take_while { |gap| gap < period * GROWN_SHARE }
          short_gaps.sum
        end

        private

        #: () -> Array[Integer]
        def gaps = [0, *ages].each_cons(2).map { |pair| pair.fetch(1) - pair.fetch(0) }
      end
    end
  end
end
