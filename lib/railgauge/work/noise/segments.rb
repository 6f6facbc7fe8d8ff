# frozen_string_literal: true

require "set"

module Railgauge
  module Work
    module Noise
      # Which parts of one noisy word differ between runs of the baseline: the segments of a path, or a date and its time.
      class Segments
        BOUNDARY = %r{/|(?<=-\d\d)T(?=\d\d:)} #: Regexp

        # @rbs @indexes: Set[Integer]
        # @rbs @resized: bool

        #: () -> void
        def initialize
          @indexes = Set.new
          @resized = false
        end

        #: (String, String) -> void
        def learn(one, other)
          indexes = unlike(one, other)
          indexes ? @indexes.merge(indexes) : @resized = true
        end

        # A token may have slashes anywhere, so only words that always have the same parts are held to them.
        #: (String, String) -> bool
        def explains?(usual, word)
          indexes = unlike(usual, word)
          @resized || indexes.nil? || @indexes.superset?(indexes.to_set)
        end

        private

        # Nil if they have not as many parts.
        #: (String, String) -> Array[Integer]?
        def unlike(one, other)
          own_parts = one.split(BOUNDARY, -1)
          other_parts = other.split(BOUNDARY, -1)
          return unless own_parts.size == other_parts.size

          own_parts.each_index.reject { |index| own_parts[index] == other_parts[index] }
        end
      end
    end
  end
end
