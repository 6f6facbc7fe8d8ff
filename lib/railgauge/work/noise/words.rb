# frozen_string_literal: true

require "set"

module Railgauge
  module Work
    module Noise
      # Which words of one line differ between runs of the baseline.
      class Words
        # A number, a time, a path or a token is one word.
        WORD = %r{(?:[[:alnum:]_+/.%-]|(?<=\d):(?=\d))++|\S} #: Regexp
        # One that may be an id or a count.
        FIGURE = /\d|\A\h{6,}\z/ #: Regexp

        # @rbs @indexes: Set[Integer]
        # @rbs @seen: Set[String] -- the words that have come or gone
        # @rbs @resized: bool

        #: (String) -> Array[String]
        def self.of(line) = line.scan(WORD).map(&:to_s)

        # The same for lines that differ only in their figures.
        #: (String) -> String
        def self.shape_of(line) = of(line).map { |word| word.match?(FIGURE) ? "0" : word }.join(" ")

        #: () -> void
        def initialize
          @indexes = Set.new
          @seen = Set.new
          @resized = false
        end

        #: (Array[String], Array[String]) -> void
        def learn(one, other)
          @seen.merge(Bag.unshared(one, other))
          @resized ||= one.size != other.size
          @indexes.merge(one.each_index.reject { |index| one[index] == other[index] })
        end

        # Whether noise accounts for a line, given the same line in each run of the baseline.
        #: (Array[String], String) -> bool
        def explains?(known, line)
          words = Words.of(line)
          return known.one? || (fixed_in(known) - words).empty? if @resized

          usual = Words.of(known.fetch(0))
          usual.size == words.size && usual.each_index.all? { |index| usual[index] == words[index] || @indexes.include?(index) }
        end

        private

        #: (Array[String]) -> Array[String]
        def fixed_in(known)
          first, *others = known.map { |line| Words.of(line) }
          first.to_a.intersection(*others).reject { |word| @seen.include?(word) }
        end
      end
    end
  end
end
