# frozen_string_literal: true

require "did_you_mean"

module Railgauge
  module Outside
    # All the answers of a workload.
    class Answers < Value
      # Comparing texts takes time by the square of their length.
      COMPARED_CHARACTERS = 200 #: Integer

      defaults written: [], recorded: []

      # The scenario's, of which the first that matches wins.
      attr_reader :written #: Array[Answer]
      # The recording's, of which the nearest wins.
      attr_reader :recorded #: Array[Answer]

      #: (Workload, Array[Answer]) -> Answers
      def self.of(workload, written)
        file = workload.recording
        new(written:, recorded: file ? RecordingFile.new(file).read : [])
      end

      #: () -> bool
      def empty? = written.empty? && recorded.empty?

      #: (Call) -> Answer?
      def find(call)
        written.find { |answer| answer.pattern.distance_to(call) } || nearest_match(call)
      end

      # Of those for the same service, the one that reads most like a call which has none.
      #: (Pattern, origin: String) -> Pattern?
      def most_like(wanted, origin:)
        text = wanted.to_s[0, COMPARED_CHARACTERS].to_s
        patterns = (written + recorded).map(&:pattern).select { |pattern| origin_of(pattern) == origin }
        patterns.uniq(&:to_s).min_by do |pattern|
          DidYouMean::Levenshtein.distance(pattern.to_s[0, COMPARED_CHARACTERS].to_s, text).to_i
        end
      end

      # As "host:port", where `*` stands for any part of a name.
      #: () -> Array[String]
      def addresses
        urls = (written + recorded).map { |answer| answer.pattern.url }.grep(Url) #: Array[Url]
        urls.map { |url| url.address.gsub(Likeness::WILDCARD, "*").delete("[]") }.uniq
      end

      # Whether one of them has a regular expression, which names no host.
      #: () -> bool
      def any_host? = written.any? { |answer| answer.pattern.url.is_a?(Regexp) }

      private

      #: (Call) -> Answer?
      def nearest_match(call)
        matches = recorded.filter_map do |answer|
          distance = answer.pattern.distance_to(call)
          [distance, answer] if distance #: [Integer, Answer]?
        end
        matches.min_by { |distance, _answer| distance }&.last
      end

      #: (Pattern) -> String?
      def origin_of(pattern)
        url = pattern.url
        url.origin if url.is_a?(Url)
      end
    end
  end
end
