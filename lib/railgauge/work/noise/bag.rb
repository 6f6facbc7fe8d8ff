# frozen_string_literal: true

module Railgauge
  module Work
    module Noise
      # Lists as bags, in which the order does not count but the number of each item does.
      module Bag
        # The items that are left when each of the others has cancelled one.
        #: [T] (Array[T], Array[T]) -> Array[T]
        def self.without(items, others)
          counts = others.tally
          items.reject do |item|
            left = counts.fetch(item, 0)
            counts[item] = left - 1
            left.positive?
          end
        end

        # Those that only one of the two has.
        #: [T] (Array[T], Array[T]) -> Array[T]
        def self.unshared(one, other) = without(one, other) + without(other, one)
      end
    end
  end
end
