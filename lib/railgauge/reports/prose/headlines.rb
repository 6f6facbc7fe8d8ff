# frozen_string_literal: true

module Railgauge
  module Reports
    module Prose
      # The sentences that open a report: which changes never ran, whether the run is finished, then one for each
      # overall verdict. Bad news comes first.
      class Headlines
        UNFINISHED = "This run is unfinished, so its results may still change." #: String
        # The verdicts that put a workload before the others, the gravest first.
        ALARMING = %w[worse mixed different].freeze #: Array[String]
        # Where many workloads have a line of a table each, so many verdicts that the table cannot tell get a sentence.
        MOST_SINGLED_OUT = 5 #: Integer

        # @rbs @findings: Analysis::Findings

        #: (Analysis::Findings) -> void
        def initialize(findings)
          @findings = findings
        end

        #: () -> Array[String]
        def to_a
          sentences = [*SeedsSentence.all(@findings), *of_workloads, *GrowthSentence.all(@findings)]
          sentences.unshift(UNFINISHED) unless @findings.complete
          UnrunSentence.all(@findings) + sentences
        end

        private

        #: () -> Experiment
        def experiment = @findings.run.experiment

        #: () -> Array[String]
        def of_workloads
          means = GeomeanSentence.all(@findings)
          return overruled_verdicts + means if TerminalParts::Overview.wanted?(@findings)

          by_gravity = @findings.workloads.sort_by.with_index { |workload, index| [gravity_of(workload), index] }
          alarming, calm = by_gravity.partition { |workload| gravity_of(workload) < ALARMING.size }
          before = alarming.flat_map { |workload| about_workload(workload) }
          before + means + calm.flat_map { |workload| about_workload(workload) }
        end

        # The lower, the graver.
        #: (Analysis::Summary) -> Integer
        def gravity_of(workload)
          ranks = @findings.verdicts_on(workload.name).filter_map { |overall| ALARMING.index(overall.verdict) }
          ranks.min || ALARMING.size
        end

        #: () -> Array[String]
        def overruled_verdicts
          overruled = @findings.verdicts.select { |overall| overall.overruled? && ALARMING.include?(overall.verdict) }
          overruled.first(MOST_SINGLED_OUT).map { |overall| VerdictSentence.new(@findings, overall).to_s }
        end

        #: (Analysis::Summary) -> Array[String]
        def about_workload(workload)
          return before_any_round(workload) if workload.rounds.zero?

          rankings = @findings.rankings.select { |ranking| ranking.workload == workload.name }
          ranked = rankings.map { |ranking| RankingSentence.new(@findings, ranking).to_s }
          others = @findings.verdicts_on(workload.name) - rankings.filter_map(&:best)
          compared = others.map { |overall| VerdictSentence.new(@findings, overall).to_s }
          described = experiment.loners.map { |variant| about_loner(workload, variant.name) }
          ranked + compared + described
        end

        # The pilot may have seen other work already.
        #: (Analysis::Summary) -> Array[String]
        def before_any_round(workload)
          differing = @findings.verdicts_on(workload.name).select { |overall| overall.differences.any? }
          sentences = differing.map { |overall| VerdictSentence.new(@findings, overall).to_s }
          [*sentences, "No round of #{Text.safe(workload.name)} has finished."]
        end

        #: (Analysis::Summary, String) -> String
        def about_loner(workload, variant)
          subject = "#{Text.safe(variant)} on #{Text.safe(workload.name)}"
          averages = primary_averages(workload, variant)
          statement = averages.empty? ? "#{subject} was measured" : "#{subject}: #{averages.join(", ")}"
          "#{statement}. One variant alone gets no verdict."
        end

        #: (Analysis::Summary, String) -> Array[String]
        def primary_averages(workload, variant)
          primary = experiment.primary_of(workload.name)
          @findings.descriptions_of(workload.name, variant).filter_map do |description|
            metric = description.metric
            next unless primary.include?(metric)

            "#{Figures.label(metric, per: workload.unit)} averages #{Figures.value(metric, description.mean)}"
          end
        end
      end
    end
  end
end
