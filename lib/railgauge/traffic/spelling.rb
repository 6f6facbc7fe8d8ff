# frozen_string_literal: true

require "did_you_mean"

module Railgauge
  module Traffic
    # Suggests the name that a scenario's author may have meant.
    module Spelling
      #: (String, Array[String | Symbol]) -> String?
      def self.suggestion(word, known_names)
        checker = DidYouMean::SpellChecker.new(dictionary: known_names.map(&:to_s))
        nearest = checker.correct(word).first
        "did you mean `#{nearest}`?" if nearest
      end
    end
  end
end
