# frozen_string_literal: true

module Railgauge
  module Traffic
    module Records
      # The values that one `records` of a scenario stands for, from which its actions draw.
      class List
        # @rbs!
        #   type element = String | Integer | Float | Array[element]

        MOST_SKEW = 10 #: Integer

        # A list for each user, or one that all share.
        attr_reader :by_user #: Array[Array[element]]
        # Why nothing can be drawn from it.
        attr_reader :failure #: Error?

        # @rbs @running_totals: Hash[[Integer, Float], Array[Float]]

        #: (Array[Array[element]], ?failure: Error?) -> void
        def initialize(by_user, failure: nil)
          @by_user = Ractor.make_shareable(by_user)
          @failure = failure
          @running_totals = {}
        end

        #: (Integer) -> Array[element]
        def of_user(number)
          error = failure
          raise error if error

          by_user.fetch((number - 1) % by_user.size)
        end

        # With a skew, the element of rank k is drawn in proportion to 1 / k ** skew.
        #: (Integer, Random, Request::argument) -> element
        def draw(user_number, random, skew)
          elements = of_user(user_number)
          return elements.fetch(random.rand(elements.size)) if skew.nil?

          totals = running_totals(elements.size, check_skew(skew))
          point = random.rand * totals.fetch(-1)
          elements.fetch(totals.bsearch_index { |total| total > point } || -1)
        end

        private

        #: (Integer, Float) -> Array[Float]
        def running_totals(size, skew)
          @running_totals[[size, skew]] ||= begin
            total = 0.0
            (1..size).map { |rank| total += rank.to_f**-skew }
          end
        end

        #: (Request::argument) -> Float
        def check_skew(skew)
          return skew.to_f if (skew.is_a?(Integer) || skew.is_a?(Float)) && (0..MOST_SKEW).cover?(skew)

          raise InputError.new("`skew:` takes a number from 0 to #{MOST_SKEW}", hint: "real traffic is often near 1")
        end
      end
    end
  end
end
