# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # A change with its interval, in percent.
      class Interval < Row
        attr_reader :label #: String
        attr_reader :variant #: String
        attr_reader :change #: Float
        attr_reader :low #: Float?
        attr_reader :high #: Float?
        attr_reader :verdict #: String
        # The verdict whose colour it has.
        attr_reader :tone #: String
        # The same figures as the tables have them.
        attr_reader :text #: String

        # A change against a baseline of zero has no place on an axis of percent.
        #: (String, Ratings::Rating) -> Interval?
        def self.of_rating(label, rating)
          comparison = rating.comparison
          return unless comparison.ratio

          of(label, comparison, word: rating.word, text: Figures.new(comparison).change_with_interval)
        end

        #: (String, Comparison | Analysis::Geomean, word: String, text: String) -> Interval
        def self.of(label, result, word:, text:)
          change, low, high = [result.ratio, result.low, result.high].map { |ratio| ChangeAxis.percent(ratio) }
          tone = Ratings::Rating.tone_of(word)
          new(label:, variant: result.variant, change:, low:, high:, verdict: word, tone:, text:)
        end
      end
    end
  end
end
