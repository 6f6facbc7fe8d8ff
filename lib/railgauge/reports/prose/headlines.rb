# frozen_string_literal: true

module Railgauge
  module Reports
    module Prose
      # The sentences that open a report: which changes never ran, whether the run is finished, then one for each
      # primary comparison.
      class Headlines
        UNFINISHED = "This run is unfinished, so its results may still change." #: String
        # Best first: summed RSS counts shared pages many times.
        MEMORY_METRICS = %w[pss rss peak_rss].freeze #: Array[String]

        # @rbs @findings: Analysis::Findings

        #: (Analysis::Findings) -> void
        def initialize(findings)
          @findings = findings
        end

        #: () -> Array[String]
        def to_a
          sentences = [*across_seeds, *GeomeanSentence.all(@findings), *by_workload, *GrowthSentence.all(@findings)]
          sentences.unshift(UNFINISHED) unless @findings.complete
          UnrunSentence.all(@findings) + sentences
        end

        private

        #: () -> Experiment
        def experiment = @findings.run.experiment

        #: () -> Array[String]
        def across_seeds = @findings.agreements.map { |agreement| about_agreement(agreement) }

        # Many workloads have a line of a table each instead.
        #: () -> Array[String]
        def by_workload
          return [] if TerminalParts::Overview.wanted?(@findings)

          @findings.workloads.flat_map { |workload| about_workload(workload) }
        end

        #: (Analysis::Agreement) -> String
        def about_agreement(agreement)
          verdicts = agreement.verdicts
          subject = "The verdict on #{Text.safe(agreement.variant)} in #{Figures.label(agreement.metric)} " \
            "on #{Text.safe(agreement.workload)}"
          seeds = Numbers.count(verdicts.size, "seed")
          return "#{subject} is the same under #{seeds}: #{verdicts.values.first}." if agreement.holds

          doubt = agreement.holds.nil? ? "is not settled for every seed" : "depends on the seed"
          by_seed = verdicts.map { |seed, verdict| "#{verdict} with #{seed}" }
          "#{subject} #{doubt}: #{by_seed.join(", ")}."
        end

        #: (Analysis::Summary) -> Array[String]
        def about_workload(workload)
          return ["No round of #{Text.safe(workload.name)} has finished."] if workload.rounds.zero?

          compared = experiment.candidates.flat_map { |variant| about_candidate(workload, variant.name) }
          described = experiment.loners.map { |variant| about_loner(workload, variant.name) }
          compared + described
        end

        # Only the first sentence mentions memory.
        #: (Analysis::Summary, String) -> Array[String]
        def about_candidate(workload, variant)
          comparisons = @findings.comparisons_of(workload.name, variant)
          by_metric = comparisons.to_h { |comparison| [comparison.metric, comparison] }
          imported = !@findings.run.plan.imported_from.nil?
          experiment.primary_of(workload.name).each_with_index.map do |metric, index|
            comparison = by_metric[metric]
            next no_verdict(workload, variant, metric) unless comparison

            memory = exploratory_memory(workload, by_metric) if index.zero?
            Sentence.new(comparison, memory:, per: workload.unit, imported:).to_s
          end
        end

        # Nil where memory is primary, and so has a sentence of its own.
        #: (Analysis::Summary, Hash[String, Comparison]) -> Comparison?
        def exploratory_memory(workload, by_metric)
          return if experiment.primary_of(workload.name).intersect?(MEMORY_METRICS)

          by_metric.values_at(*MEMORY_METRICS).compact.first
        end

        #: (Analysis::Summary, String, String) -> String
        def no_verdict(workload, variant, metric)
          pair = "#{Text.safe(variant)} against #{Text.safe(experiment.baseline_of(variant))}"
          "#{pair} on #{Text.safe(workload.name)} has no verdict: " \
            "no round has a reading of #{Figures.label(metric)} for both."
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
