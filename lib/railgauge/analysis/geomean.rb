# frozen_string_literal: true

module Railgauge
  module Analysis
    # The geometric mean of one variant's ratios over workloads. Its interval is for these workloads, and says nothing of others.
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
        finished = run.experiment.workloads.map(&:name).select { |name| Stopping.new(run).done?(name) }.to_h { |name| [name, run.rounds_of(name)] }
        run.experiment.candidates.flat_map do |variant|
          METRICS.filter_map do |name|
            metric = Metric::TABLE.fetch(name)
            estimates = finished.transform_values { |rounds| Pairing.new(run.plan, rounds, variant.name, metric).log_ratio }.compact
            of(run, variant.name, metric, estimates) if estimates.size > 1
          end
        end
      end

      #: (Run, String, Metric, Hash[String, Stats::Estimate]) -> Geomean
      def self.of(run, variant, metric, estimates)
        experiment = run.experiment
        estimate = Stats::Estimate.mean_of(estimates.values)
        rule = Stats::Rule.for_log_ratios(level: run.plan.level, margin: experiment.margin_of(metric.name), better: metric.better, counted: metric.counted)
        low, high = rule.interval(estimate)&.map { |value| Math.exp(value.clamp(-Pairing::LARGEST_LOG, Pairing::LARGEST_LOG)) }
        new(
          baseline: experiment.baseline_of(variant), variant:, metric: metric.name, workloads: estimates.keys, ratio: Math.exp(estimate.mean), low:, high:,
          primary: estimates.keys.all? { |name| experiment.primary_of(name).include?(metric.name) }, verdict: Stopping.new(run).all_done? ? rule.verdict(estimate) : "inconclusive"
        )
      end
      private_class_method :of
    end
  end
end
