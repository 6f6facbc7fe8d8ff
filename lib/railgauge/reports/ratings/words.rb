# frozen_string_literal: true

module Railgauge
  module Reports
    module Ratings
      # The word that stands for a result wherever it is shown.
      module Words
        # In the order in which they are counted off.
        ALL = [
          "better", "lower", "higher", "worse", "mixed", "different", "equivalent", Comparison::NO_WORSE, "inconclusive"
        ].freeze #: Array[String]

        #: (Analysis::Findings, Comparison) -> String
        def self.of(findings, comparison)
          ratings = VariantRatings.of(findings, comparison.workload, comparison.variant)
          ratings ? ratings.rate(comparison).word : comparison.word
        end

        # A mean over figures that were overruled is overruled with them.
        #: (Analysis::Findings, Analysis::Geomean) -> String
        def self.of_geomean(findings, geomean)
          return geomean.verdict if geomean.verdict == "worse"

          verdicts = geomean.workloads.filter_map { |workload| findings.verdict_of(workload, geomean.variant) }
          overruling = verdicts.select(&:overruled?).map(&:verdict)
          (Analysis::Verdicts::Overall::WORDS & overruling).first || geomean.verdict
        end
      end
    end
  end
end
