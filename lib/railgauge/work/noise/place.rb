# frozen_string_literal: true

require "set"

module Railgauge
  module Work
    module Noise
      # How the lines at one place differ between runs of the baseline, over all samples of an action.
      class Place
        # @rbs @by_index: Hash[Integer, Words]
        # @rbs @by_shape: Hash[String, Words]
        # @rbs @samples: Hash[Integer, Set[Integer]] -- by a line's index, those in which it differed
        # @rbs @seen: Set[String] -- the lines that have come or gone
        # @rbs @resized: bool
        # @rbs @reordered: bool

        #: () -> void
        def initialize
          @by_index = {}
          @by_shape = {}
          @samples = {}
          @seen = Set.new
          @resized = false
          @reordered = false
        end

        # Takes the lines of two runs, which differ.
        #: (Array[String], Array[String], sample: Integer) -> void
        def learn(one, other, sample:)
          unshared = Bag.unshared(one, other)
          @seen.merge(unshared)
          @reordered ||= unshared.empty?
          @resized ||= one.size != other.size
          return if @resized

          unlike(one, other).each do |index|
            (@samples[index] ||= Set.new) << sample
            learn_line(index, one.fetch(index), other.fetch(index))
          end
        end

        # The lines that differed in one sample alone. The more there are, the more noise is still unseen.
        #: () -> Integer
        def rarities = @samples.count { |_index, samples| samples.size == 1 }

        # `known` has the lines of each run of the baseline.
        #: (Array[Array[String]], Array[String]) -> Deviation?
        def deviation(known, lines)
          usual = known.fetch(0)
          return missing(known, lines) if @resized
          return as_bags(usual, lines) if usual.size != lines.size || only_shuffled?

          scattered = known.one? || rarities > 1
          indexes = unlike(usual, lines).reject do |index|
            explained?(index, known.map { |run| run.fetch(index) }, lines.fetch(index), scattered:)
          end
          return if indexes.empty?

          first = indexes.fetch(0)
          focus = @by_index[first]&.offset_of_fault(known.map { |run| run.fetch(first) }, lines.fetch(first))
          removed = indexes.map { |index| usual.fetch(index) }
          Deviation.new(positions: indexes, removed:, added: indexes.map { |index| lines.fetch(index) }, focus:)
        end

        private

        #: () -> bool
        def only_shuffled? = @reordered && @seen.empty?

        #: (Array[String], Array[String]) -> Array[Integer]
        def unlike(one, other) = one.each_index.reject { |index| one[index] == other[index] }

        #: (Integer, String, String) -> void
        def learn_line(index, one, other)
          noises = [@by_index[index] ||= Words.new, @by_shape[Words.shape_of(one)] ||= Words.new]
          own_words = Words.of(one)
          other_words = Words.of(other)
          noises.each { |noise| noise.learn(own_words, other_words) }
        end

        # Where noise is scattered, a line may have agreed by chance, and is judged as the others of its shape.
        #: (Integer, Array[String], String, scattered: bool) -> bool
        def explained?(index, known, line, scattered:)
          return true if @by_index[index]&.explains?(known, line)
          return false unless scattered && @by_shape.any?

          @by_shape[Words.shape_of(known.fetch(0))]&.explains?(known, line) || false
        end

        #: (Array[String], Array[String]) -> Deviation?
        def as_bags(usual, lines)
          removed = Bag.without(usual, lines)
          added = Bag.without(lines, usual)
          Deviation.new(positions: Deviation::RESIZED, removed:, added:) if removed.any? || added.any?
        end

        # In a list of varying length, the lines that every run has must be there. One run cannot tell which those are.
        #: (Array[Array[String]], Array[String]) -> Deviation?
        def missing(known, lines)
          return if known.one?

          fixed = known.fetch(0).intersection(*known.drop(1)).reject { |line| @seen.include?(line) }
          removed = fixed - lines
          return if removed.empty?

          added = (lines - known.flatten).reject { |line| @seen.include?(line) }
          shapes = removed.map { |line| Words.shape_of(line) }.uniq
          in_their_place = added.select { |line| shapes.include?(Words.shape_of(line)) }
          Deviation.new(positions: removed, removed:, added: in_their_place.empty? ? added : in_their_place)
        end
      end
    end
  end
end
