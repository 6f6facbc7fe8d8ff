# frozen_string_literal: true

module Railgauge
  module Reports
    # The charts of changes with their intervals, in percent.
    class Forests
      AXIS = "change against the baseline (%)" #: String

      # @rbs @findings: Analysis::Findings

      #: (Analysis::Findings) -> void
      def initialize(findings)
        @findings = findings
      end

      # One for each variant where there are many of both, so that a row needs only its workload's name.
      #: () -> Array[Chart]
      def primary
        comparisons = @findings.comparisons.select(&:primary)
        split = @findings.workloads.size > 1 && experiment.candidates.size > 1
        comparisons.group_by { |each| each.variant if split }.filter_map do |variant, own|
          means = @findings.geomeans.select { |each| each.primary && [nil, each.variant].include?(variant) }
          rows = own.map { |each| row(label(each, own), each) } + means.map { |each| mean_row(each) }
          chart("forest", own.uniq(&:variant).one? ? against(own.fetch(0)) : "Against #{own.map(&:baseline).uniq.join(" and ")}", rows)
        end
      end

      #: (Analysis::Summary) -> Chart?
      def exploratory(workload)
        others = @findings.comparisons.select { |each| each.workload == workload.name && !each.primary }
        chart("leads", workload.name, others.map { |each| row(Figures.label(each.metric, per: workload.unit).sub(/ per 1,000.*/, ""), each) })
      end

      #: (Analysis::Summary) -> Chart?
      def actions(workload)
        all = @findings.actions.select { |figures| figures.workload == workload.name }
        rows = all.first(40).flat_map { |figures| figures.comparisons.select { |each| each.metric == "time" }.map { |each| row(figures.action, each) } }
        chart("leads", "#{workload.name}: time", rows) if all.size > 1
      end

      #: () -> Array[Float]
      def margin = (1 + experiment.margin).then { |ratio| [percent(1 / ratio), percent(ratio)].compact }

      private

      #: () -> Experiment
      def experiment = @findings.run.experiment

      #: (String, String, Array[Array[untyped]]) -> Chart?
      def chart(type, title, rows) = rows.select { |each| each[2] }.then { |drawn| Chart.new(type:, title:, x: AXIS, margin:, rows: drawn) if drawn.any? }

      #: (Comparison) -> String
      def against(comparison) = "#{comparison.variant} against #{comparison.baseline}"

      #: (Comparison, Array[Comparison]) -> String
      def label(comparison, among)
        metric = Figures.label(comparison.metric, per: experiment.workload(comparison.workload)&.unit.to_s)
        names = [(comparison.workload if @findings.workloads.size > 1), (comparison.variant if among.uniq(&:variant).size > 1)].compact
        [*names, (metric if names.empty? || among.uniq(&:metric).size > 1 || comparison.metric != "time")].compact.join(" · ")
      end

      #: (String, Comparison) -> Array[untyped]
      def row(label, comparison)
        figures = Figures.new(comparison)
        [label, comparison.variant, *[comparison.ratio, comparison.low, comparison.high].map { |ratio| percent(ratio) }, comparison.verdict, "#{figures.change} #{figures.interval}".strip]
      end

      #: (Analysis::Geomean) -> Array[untyped]
      def mean_row(mean)
        ["geometric mean#{" · #{Figures.label(mean.metric)}" unless mean.metric == "time"}", mean.variant, *[mean.ratio, mean.low, mean.high].map { |ratio| percent(ratio) }, mean.verdict, GeomeanSentence.cells(mean).join(" ").strip]
      end

      #: (Float?) -> Float?
      def percent(ratio) = ratio && Chart.short((ratio - 1) * 100)
    end
  end
end
