# frozen_string_literal: true

module Railgauge
  module Reports
    module Prose
      # Names the best of several variants, and those to keep away from.
      class RankingSentence
        MOST_NAMED = 3 #: Integer
        WARNINGS = {
          "worse" => %w[is are].map { |verb| "#{verb} worse" },
          "mixed" => %w[is are].map { |verb| "#{verb} mixed" },
          "different" => %w[does do].map { |verb| "#{verb} different work" },
          "inconclusive" => %w[is are].map { |verb| "#{verb} inconclusive" }
        }.freeze #: Hash[String, Array[String]]

        # @rbs @findings: Analysis::Findings
        # @rbs @ranking: Analysis::Verdicts::Ranking

        #: (Analysis::Findings, Analysis::Verdicts::Ranking) -> void
        def initialize(findings, ranking)
          @findings = findings
          @ranking = ranking
        end

        #: () -> String
        def to_s = "#{[answer, *warnings].join("; ")}."

        private

        #: () -> String
        def answer
          workload = Text.safe(@ranking.workload)
          baseline = Text.safe(@ranking.baseline)
          best = @ranking.best
          return "No variant is worse than #{baseline} on #{workload}" if best.nil? && none_worse?
          return "No variant is shown to be better than #{baseline} on #{workload}" unless best

          winner = "#{Text.safe(best.variant)} is the best of #{@ranking.verdicts.size + 1} variants on #{workload}"
          winner += ", but not surely ahead of #{names(@ranking.ties)}" if @ranking.ties.any?
          "#{winner}: against #{baseline} #{VerdictSentence.new(@findings, best).findings}"
        end

        # A gate has not asked which is better.
        #: () -> bool
        def none_worse? = @ranking.verdicts.map(&:word).uniq - ["equivalent"] == [Comparison::NO_WORSE]

        #: () -> Array[String]
        def warnings
          by_verdict = @ranking.verdicts.group_by(&:word)
          WARNINGS.filter_map do |verdict, (singular, plural)|
            verdicts = by_verdict[verdict]
            "#{names(verdicts)} #{verdicts.one? ? singular : plural}" if verdicts
          end
        end

        #: (Array[Analysis::Verdicts::Overall]) -> String
        def names(verdicts)
          return "#{verdicts.size} variants" if verdicts.size > MOST_NAMED

          verdicts.map { |overall| Text.safe(overall.variant) }.join(" and ")
        end
      end
    end
  end
end
