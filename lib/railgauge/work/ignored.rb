# frozen_string_literal: true

require "timeout"

module Railgauge
  module Work
    # The user's patterns for output that may differ.
    class Ignored
      # For one pattern and one text of up to a megabyte.
      MOST_SECONDS = 5.0 #: Float

      # @rbs @patterns: Array[Regexp]
      # @rbs @at: Location?
      # @rbs @most_seconds: Float

      #: (Array[String], ?at: Location?, ?most_seconds: Float) -> void
      def initialize(sources, at: nil, most_seconds: MOST_SECONDS)
        @patterns = sources.map { |source| Regexp.new(source) }
        @at = at
        @most_seconds = most_seconds
      end

      #: () -> bool
      def any? = @patterns.any?

      # The texts without all that the patterns match.
      #: (Array[String]) -> Array[String]
      def remove_from(texts)
        seconds = @most_seconds * (1 + texts.sum(&:bytesize) / Checksums::MOST_TEXT_BYTES)
        @patterns.reduce(texts) do |rest, pattern|
          Timeout.timeout(seconds) { rest.map { |text| text.gsub(pattern, "") } }
        rescue Timeout::Error
          refuse(pattern, seconds)
        end
      end

      private

      #: (Regexp, Float) -> bot
      def refuse(pattern, seconds)
        raise InputError.new(
          "the pattern /#{pattern.source}/ is too slow: it took over #{seconds.round} s on one output",
          at: @at, hint: "start it with fixed text, and put no repeat inside another, as in `(a+)+`"
        )
      end
    end
  end
end
