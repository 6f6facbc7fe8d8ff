# frozen_string_literal: true

module Railgauge
  module Analysis
    # One metric of one variant by itself, over the rounds that have it.
    class Description < Value
      attr_reader :workload #: String
      attr_reader :variant #: String
      attr_reader :metric #: String
      attr_reader :unit #: String
      attr_reader :mean #: Float
      attr_reader :median #: Float
      # Nil for a single round.
      attr_reader :stddev #: Float?
      attr_reader :min #: Float
      attr_reader :max #: Float
      attr_reader :rounds #: Integer

      # By variant, with the primary metrics first.
      #: (Run, String, ?action: String?) -> Array[Description]
      def self.all(run, workload, action: nil)
        rounds = run.home_rounds_of(workload)
        metrics = run.experiment.metrics_of(workload).then { |all| all.slice(*(all.keys & Round.metrics_in(rounds, action))) }.values
        run.experiment.variants.flat_map do |variant|
          metrics.filter_map do |metric|
            values = rounds.filter_map { |round| round.reading(variant.name, metric.name, action)&.to_f }.select(&:finite?)
            of(values, workload, variant.name, metric) unless values.empty?
          end
        end
      end

      #: (Array[Float], String, String, Metric) -> Description
      def self.of(values, workload, variant, metric)
        new(
          workload:, variant:, metric: metric.name, unit: metric.unit, rounds: values.size,
          mean: Stats::Descriptive.mean(values), median: Stats::Descriptive.median(values),
          stddev: values.one? ? nil : Stats::Descriptive.stddev(values), min: values.min, max: values.max
        )
      end

      private_class_method :of
    end
  end
end
