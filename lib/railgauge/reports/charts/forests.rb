# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # The charts of changes with their intervals, in percent.
      class Forests
        MOST_ACTIONS = 40 #: Integer

        # @rbs @findings: Analysis::Findings

        #: (Analysis::Findings) -> void
        def initialize(findings)
          @findings = findings
        end

        # Of the primary comparisons, with their geometric means.
        #: () -> Array[Chart[Interval]]
        def primary
          comparisons = @findings.comparisons.select(&:primary)
          geomeans = @findings.geomeans.select(&:primary)
          return [] if comparisons.empty?
          return [forest(comparisons, geomeans)].compact unless chart_for_each_variant?

          comparisons.group_by(&:variant).filter_map do |variant, own|
            forest(own, geomeans.select { |geomean| geomean.variant == variant })
          end
        end

        #: (Analysis::Summary) -> Chart[Interval]?
        def exploratory(workload)
          comparisons = @findings.comparisons_on(workload.name)
          rows = comparisons.reject(&:primary).filter_map do |comparison|
            comparison_row(Figures.metric_name(comparison.metric, per: workload.unit), comparison)
          end
          chart("leads", workload.name, rows)
        end

        #: (Analysis::Summary) -> Chart[Interval]?
        def actions(workload)
          actions = @findings.actions.select { |action| action.workload == workload.name }
          return if actions.size < 2

          rows = actions.first(MOST_ACTIONS).flat_map do |action|
            times = action.comparisons.select { |comparison| comparison.metric == "time" }
            times.filter_map { |comparison| comparison_row(action.action, comparison) }
          end
          chart("leads", "#{workload.name}: time", rows)
        end

        private

        #: () -> Experiment
        def experiment = @findings.run.experiment

        # Where there are many of both, so that a row needs only its workload's name.
        #: () -> bool
        def chart_for_each_variant? = @findings.workloads.size > 1 && experiment.candidates.size > 1

        #: (Array[Comparison], Array[Analysis::Geomean]) -> Chart[Interval]?
        def forest(comparisons, geomeans)
          rows = comparisons.filter_map do |comparison|
            comparison_row(label(comparison, among: comparisons), comparison)
          end
          rows += geomeans.map { |geomean| geomean_row(geomean) }
          chart("forest", title(comparisons), rows)
        end

        #: (String, String, Array[Interval]) -> Chart[Interval]?
        def chart(type, title, rows)
          return if rows.empty?

          Chart.new(type:, title:, x: ChangeAxis::TITLE, margin: ChangeAxis.margin(experiment), rows:)
        end

        #: (Array[Comparison]) -> String
        def title(comparisons)
          variants = comparisons.map(&:variant).uniq
          baselines = comparisons.map(&:baseline).uniq.join(" and ")
          variants.one? ? "#{variants.first} against #{baselines}" : "Against #{baselines}"
        end

        # It names only what tells the rows apart. Time goes without saying, unless nothing else is said.
        #: (Comparison, among: Array[Comparison]) -> String
        def label(comparison, among:)
          names = [] #: Array[String]
          names << comparison.workload if @findings.workloads.size > 1
          names << comparison.variant if among.uniq(&:variant).size > 1
          if names.empty? || among.any? { |other| other.metric != "time" }
            names << Figures.label(comparison.metric, per: experiment.workload(comparison.workload)&.unit.to_s)
          end
          names.join(" · ")
        end

        # A change against a baseline of zero has no place on an axis of percent.
        #: (String, Comparison) -> Interval?
        def comparison_row(label, comparison)
          row(label, comparison, Figures.new(comparison).change_with_interval) if comparison.ratio
        end

        #: (Analysis::Geomean) -> Interval
        def geomean_row(geomean)
          label = (geomean.metric == "time") ? "geometric mean" : "geometric mean · #{Figures.label(geomean.metric)}"
          row(label, geomean, GeomeanFigures.new(geomean).change_with_interval)
        end

        #: (String, Comparison | Analysis::Geomean, String) -> Interval
        def row(label, result, text)
          change, low, high = [result.ratio, result.low, result.high].map { |ratio| ChangeAxis.percent(ratio) }
          Interval.new(label:, variant: result.variant, change:, low:, high:, verdict: result.verdict, text:)
        end
      end
    end
  end
end
