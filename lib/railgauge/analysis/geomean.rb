# frozen_string_literal: true

module Railgauge
  module Analysis
    # The geometric mean of one variant's ratios over workloads.
    # Its interval is for these workloads, and says nothing of others.
    class Geomean < Value
      METRICS = %w[time throughput startup cpu_time pss peak_rss].freeze #: Array[String]

      attr_reader :baseline #: String
      attr_reader :variant #: String
      attr_reader :metric #: String
      # Whether the metric is primary in each of the workloads.
      attr_reader :primary #: bool
      attr_reader :workloads #: Array[String]
      attr_reader :ratio #: Float
      attr_reader :low #: Float?
      attr_reader :high #: Float?
      attr_reader :verdict #: String

      # Only finished workloads count, so that reading a run early is no further look.
      #: (Run) -> Array[Geomean]
      def self.all(run)
        stopping = Stopping.new(run)
        written = stopping.done_workloads - run.experiment.workloads.select(&:load_of).map(&:name)
        return [] if written.size < 2

        rounds_by_workload = written.to_h { |name| [name, run.rounds_of(name)] }
        read = METRICS & Round.metrics_in(run.rounds)
        complete = stopping.all_done?
        run.experiment.candidates.flat_map do |variant|
          read.filter_map do |name|
            metric = Metric::TABLE.fetch(name)
            estimates = log_ratios(run.plan, rounds_by_workload, variant.name, metric)
            of(run.plan, variant.name, metric, estimates, complete:) if estimates.size > 1
          end
        end
      end

      # By workload, for those that have one.
      #: (Plan, Hash[String, Array[Round]], String, Metric) -> Hash[String, Stats::Estimate]
      def self.log_ratios(plan, rounds_by_workload, variant, metric)
        rounds_by_workload.transform_values { |rounds| Pairing.new(plan, rounds, variant, metric).log_ratio }.compact
      end

      #: (Plan, String, Metric, Hash[String, Stats::Estimate], complete: bool) -> Geomean
      def self.of(plan, variant, metric, estimates, complete:)
        workloads = estimates.keys
        estimate = Stats::Estimate.mean_of(estimates.values)
        rule = Pairing.ratio_rule(plan, metric)
        low, high = rule.interval(estimate)&.map { |log_ratio| Pairing.finite_ratio(log_ratio) }
        verdict = complete ? rule.verdict(estimate) : "inconclusive"
        primary = workloads.all? { |name| plan.experiment.primary_of(name).include?(metric.name) }
        new(
          baseline: plan.experiment.baseline_of(variant), variant:, metric: metric.name, primary:, workloads:,
          ratio: Math.exp(estimate.mean), low:, high:, verdict:
        )
      end

      private_class_method :log_ratios, :of
    end
  end
end
