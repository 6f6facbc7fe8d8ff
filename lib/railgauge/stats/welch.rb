# frozen_string_literal: true

module Railgauge
  module Stats
    # Estimates from two samples that are not paired and may differ in size and spread.
    module Welch
      #: (Array[Float], Array[Float]) -> Estimate
      def self.log_ratio(baseline, variant) = between(log_mean(baseline), log_mean(variant))

      #: (Array[Float], Array[Float]) -> Estimate
      def self.difference(baseline, variant)
        estimate = between(Estimate.of(baseline), Estimate.of(variant))
        estimate.with(scale: (baseline + variant).map(&:abs).max.to_f)
      end

      #: (Estimate, Estimate) -> Estimate
      def self.between(before, after)
        count = [before.count, after.count].min.to_i
        estimate = Estimate.new(mean: after.mean - before.mean, standard_error: nil, df: count - 1, count:)
        return estimate if count < 2

        variance = before.variance + after.variance
        return estimate.with(standard_error: 0.0) if variance.zero?

        # The degrees of freedom are Satterthwaite's.
        uncertainty_of_variance = [before, after].sum(0.0) { |side| side.variance.abs2 / side.df }
        estimate.with(standard_error: Math.sqrt(variance), df: variance.abs2 / uncertainty_of_variance)
      end

      #: (Array[Float]) -> Estimate
      def self.log_mean(values)
        raise ArgumentError, "only positive readings have a logarithm" unless values.all?(&:positive?)

        Estimate.of(values.map { |value| Math.log(value) })
      end

      private_class_method :between, :log_mean
    end
  end
end
