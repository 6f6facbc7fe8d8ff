# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # The base of the charts of one workload's own readings. Each chart is nil where there is nothing to draw.
      class Plots
        # Points for all curves of one kind together, which keeps a page small however large the run.
        POINT_BUDGET = 2400 #: Integer
        POINTS_IN_A_CURVE = (12..120) #: Range[Integer]

        #: (Analysis::Findings, Analysis::Summary) -> void
        def initialize(findings, workload)
          @findings = findings
          @workload = workload
        end

        private

        attr_reader :findings #: Analysis::Findings
        attr_reader :workload #: Analysis::Summary

        #: () -> Experiment
        def experiment = findings.run.experiment

        # Of each variant that has any.
        #: () -> Hash[String, Array[Trial]]
        def trials_by_variant
          rounds = findings.run.home_rounds_of(workload.name)
          by_variant = experiment.variants.to_h do |variant|
            [variant.name, rounds.filter_map { |round| round.trial(variant.name) }]
          end
          by_variant.reject { |_, trials| trials.empty? }
        end

        # For one curve.
        #: () -> Integer
        def most_points = (POINT_BUDGET / experiment.variants.size / findings.workloads.size).clamp(POINTS_IN_A_CURVE)

        #: (String) -> String
        def label(metric) = Figures.label(metric, per: workload.unit)

        # One for each variant that has the metric.
        #: (String) -> Array[Analysis::Description]
        def descriptions_of(metric)
          findings.descriptions_on(workload.name).select { |description| description.metric == metric }
        end
      end
    end
  end
end
