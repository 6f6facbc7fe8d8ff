# frozen_string_literal: true

module Railgauge
  module Stats
    # Estimates from two samples that are not paired and may differ in size and spread.
    module Welch
      #: (Array[Float], Array[Float]) -> Estimate
      def self.log_ratio(baseline, variant) = between(log_mean(baseline), log_mean(variant))

      #: (Array[Float], Array[Float]) -> Estimate
      def self.difference(baseline, variant) = between(Estimate.of(baseline), Estimate.of(variant)).with(scale: (baseline + variant).map(&:abs).max.to_f)

      #: (Estimate, Estimate) -> Estimate
      def self.between(before, after)
        count = (before.count < after.count) ? before.count : after.count
        estimate = Estimate.new(mean: after.mean - before.mean, standard_error: nil, df: count - 1, count:)
        return estimate if count < 2

        variance = variance(before) + variance(after)
        return estimate.with(standard_error: 0.0) if variance.zero?

        df = variance * variance / [before, after].sum(0.0) { |side| variance(side) * variance(side) / side.df }
        estimate.with(standard_error: Math.sqrt(variance), df:)
      end

      #: (Array[Float]) -> Estimate
      def self.log_mean(values)
        raise ArgumentError, "only positive readings have a logarithm" unless values.all?(&:positive?)

        Estimate.of(values.map { |value| Math.log(value) })
      end

      #: (Estimate) -> Float
      def self.variance(side) = side.standard_error.to_f.abs2

      private_class_method :between, :log_mean, :variance
    end
  end
end
