# frozen_string_literal: true

module Railgauge
  module Reports
    module Ratings
      # One comparison as tables and charts show it, with a word that agrees with the overall verdict.
      class Rating < Value
        # The verdict whose colour a word has, where it is none itself.
        TONES = {
          "held" => "equivalent", "unsettled" => "inconclusive", "likely worse" => "mixed", "lower" => "inconclusive",
          "higher" => "inconclusive", Comparison::NO_WORSE => "equivalent"
        }.freeze #: Hash[String, String]

        defaults action: nil

        attr_reader :comparison #: Comparison
        attr_reader :role #: :primary | :guard | :exploratory
        attr_reader :word #: String
        # Nil for the whole mix.
        attr_reader :action #: String?

        #: (String) -> String
        def self.tone_of(word) = TONES.fetch(word, word)

        # `per` is the workload's unit.
        #: (per: String) -> String
        def label(per:)
          metric = comparison.metric
          action ? "#{metric.tr("_", " ")} of #{action}" : Figures.label(metric, per:)
        end
      end
    end
  end
end
