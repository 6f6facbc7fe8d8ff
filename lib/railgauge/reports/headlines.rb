# frozen_string_literal: true

module Railgauge
  module Reports
    # The sentences that open a report: whether the run is finished, then one for each primary comparison.
    class Headlines
      # Best first: summed RSS counts shared pages many times.
      MEMORY = %w[pss rss peak_rss].freeze #: Array[String]

      # @rbs @findings: Analysis::Findings

      #: (Analysis::Findings) -> void
      def initialize(findings)
        @findings = findings
      end

      #: () -> Array[String]
      def to_a
        sentences = @findings.agreements.map { |each| across_seeds(each) } + GeomeanSentence.all(@findings) + (Overview.wanted?(@findings) ? [] : @findings.workloads.flat_map { |workload| about(workload) })
        sentences += GrowthSentence.all(@findings)
        @findings.complete ? sentences : ["This run is unfinished, so its results may still change.", *sentences]
      end

      private

      #: () -> Experiment
      def experiment = @findings.run.experiment

      #: (Analysis::Agreement) -> String
      def across_seeds(agreement)
        subject = "The verdict on #{Text.safe(agreement.variant)} in #{Figures.label(agreement.metric)} on #{Text.safe(agreement.workload)}"
        return "#{subject} is the same under #{Numbers.count(agreement.verdicts.size, "seed")}: #{agreement.verdicts.values.first}." if agreement.holds

        "#{subject} #{agreement.holds.nil? ? "is not settled for every seed" : "depends on the seed"}: " \
          "#{agreement.verdicts.map { |seed, verdict| "#{verdict} with #{seed}" }.join(", ")}."
      end

      #: (Analysis::Summary) -> Array[String]
      def about(workload)
        return ["No round of #{Text.safe(workload.name)} has finished."] if workload.rounds.zero?

        experiment.candidates.flat_map { |variant| compared(workload.name, variant.name) } + experiment.loners.map { |variant| described(workload.name, variant.name) }
      end

      #: (String, String) -> Array[String]
      def compared(workload, variant)
        comparisons = @findings.comparisons_of(workload, variant).to_h { |comparison| [comparison.metric, comparison] }
        memory = experiment.primary_of(workload).intersect?(MEMORY) ? nil : MEMORY.filter_map { |name| comparisons[name] }.first
        experiment.primary_of(workload).each_with_index.map do |metric, index|
          comparison = comparisons[metric]
          next unread(workload, variant, metric) unless comparison

          Sentence.new(comparison, memory: index.zero? ? memory : nil, per: unit(workload), imported: !@findings.run.plan.imported_from.nil?).to_s
        end
      end

      #: (String, String, String) -> String
      def unread(workload, variant, metric)
        "#{Text.safe(variant)} against #{Text.safe(experiment.baseline_of(variant))} on #{Text.safe(workload)} has no verdict: " \
          "no round has a reading of #{Figures.label(metric)} for both."
      end

      #: (String) -> String
      def unit(workload) = experiment.workload(workload)&.unit.to_s

      #: (String, String) -> String
      def described(workload, variant)
        means = @findings.descriptions_of(workload, variant).filter_map do |each|
          "#{Figures.label(each.metric, per: unit(workload))} averages #{Figures.value(each.metric, each.mean)}" if experiment.primary_of(workload).include?(each.metric)
        end
        "#{Text.safe(variant)} on #{Text.safe(workload)}#{means.empty? ? " was measured" : ": #{means.join(", ")}"}. " \
          "One variant alone gets no verdict."
      end
    end
  end
end
