# frozen_string_literal: true

module Railgauge
  module Reports
    module Prose
      # Says whether a verdict is the same under each mix that `seeds` asked for.
      class SeedsSentence
        # @rbs @agreement: Analysis::Agreement

        #: (Analysis::Findings) -> Array[String]
        def self.all(findings)
          shown = findings.verdicts.flat_map(&:primary).map do |comparison|
            comparison.with(verdict: Ratings::Words.of(findings, comparison))
          end
          Analysis::Agreement.all(findings.run.experiment, shown).map { |agreement| new(agreement).to_s }
        end

        #: (Analysis::Agreement) -> void
        def initialize(agreement)
          @agreement = agreement
        end

        #: () -> String
        def to_s
          verdicts = @agreement.verdicts
          seeds = Numbers.count(verdicts.size, "seed")
          return "#{subject} is the same under #{seeds}: #{verdicts.values.first}." if @agreement.holds

          doubt = @agreement.holds.nil? ? "is not settled for every seed" : "depends on the seed"
          by_seed = verdicts.map { |seed, verdict| "#{verdict} with #{seed}" }
          "#{subject} #{doubt}: #{by_seed.join(", ")}."
        end

        private

        #: () -> String
        def subject
          "The verdict on #{Text.safe(@agreement.variant)} in #{Figures.label(@agreement.metric)} " \
            "on #{Text.safe(@agreement.workload)}"
        end
      end
    end
  end
end
