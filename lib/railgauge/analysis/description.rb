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
        names_read = Round.metrics_in(rounds, action)
        metrics = run.experiment.metrics_of(workload).values.select { |metric| names_read.include?(metric.name) }
        run.experiment.variants.flat_map do |variant|
          metrics.filter_map do |metric|
            values = rounds.filter_map { |round| round.reading(variant.name, metric.name, action)&.to_f }
            of(values.select(&:finite?), workload, variant.name, metric)
          end
        end
      end

      #: (Array[Float], String, String, Metric) -> Description?
      def self.of(values, workload, variant, metric)
        return if values.empty?

        stddev = Stats::Descriptive.stddev(values) unless values.one?
        new(
          workload:, variant:, metric: metric.name, unit: metric.unit, rounds: values.size,
          mean: Stats::Descriptive.mean(values), median: Stats::Descriptive.median(values),
          stddev:, min: values.min, max: values.max
        )
      end

      private_class_method :of
    end
  end
end
