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
        # Once so many words have been seen, and all were figures, a plain word in their place is no noise.
        ENOUGH_FIGURES = 8 #: Integer

        # @rbs @segments: Hash[Integer, Segments] -- by the index of each word that has differed
        # @rbs @seen: Set[String] -- the words that have come or gone
        # @rbs @resized: bool
        # @rbs @only_figures: bool

        #: (String) -> Array[String]
        def self.of(line) = line.scan(WORD).map(&:to_s)

        # The same for lines that differ only in their figures.
        #: (String) -> String
        def self.shape_of(line) = of(line).map { |word| word.match?(FIGURE) ? "0" : word }.join(" ")

        #: () -> void
        def initialize
          @segments = {}
          @seen = Set.new
          @resized = false
          @only_figures = true
        end

        #: (Array[String], Array[String]) -> void
        def learn(one, other)
          unshared = Bag.unshared(one, other)
          @seen.merge(unshared)
          @only_figures &&= unshared.any? && unshared.all?(FIGURE)
          @resized ||= one.size != other.size
          one.each_with_index do |word, index|
            (@segments[index] ||= Segments.new).learn(word, other[index].to_s) unless word == other[index]
          end
        end

        # Whether noise accounts for a line, given the same line in each run of the baseline.
        #: (Array[String], String) -> bool
        def explains?(known, line) = first_unexplained(known, line).nil?

        # Where in the baseline's line the first word stands that noise does not account for.
        #: (Array[String], String) -> Integer?
        def offset_of_fault(known, line)
          index = first_unexplained(known, line)
          return unless index

          spaced_words = known.fetch(0).scan(/\s*+(?:#{WORD}|\z)/o)
          spaced_words.first(index).join.size
        end

        private

        #: (Array[String], String) -> Integer?
        def first_unexplained(known, line)
          usual = Words.of(known.fetch(0))
          words = Words.of(line)
          return first_missing(usual, known, words) if @resized
          return 0 unless usual.size == words.size

          unlike = usual.each_index.reject { |index| usual[index] == words[index] }
          unlike.find { |index| !noise?(index, usual.fetch(index), words.fetch(index)) }
        end

        #: (Integer, String, String) -> bool
        def noise?(index, usual, word)
          return false unless @segments[index]&.explains?(usual, word)

          word.match?(FIGURE) || !@only_figures || @seen.size < ENOUGH_FIGURES
        end

        # One run cannot tell which words of such a line are fixed.
        #: (Array[String], Array[String], Array[String]) -> Integer?
        def first_missing(usual, known, words)
          return if known.one?

          fixed = usual.intersection(*known.drop(1).map { |line| Words.of(line) })
          missing = (fixed - words).find { |word| !@seen.include?(word) }
          usual.index(missing) if missing
        end
      end
    end
  end
end
