# frozen_string_literal: true

module Railgauge
  module Analysis
    # Whether a variant's ratio to the baseline moves within a trial, as it does when one of them is still warming up.
    class Drift
      FEWEST_ROUNDS = 5 #: Integer
      LEVEL = 0.99 #: Float

      # @rbs @rounds: Array[Round]
      # @rbs @variant: String
      # @rbs @baseline: String
      # @rbs @margin: Float

      #: (Array[Round], Experiment, String) -> void
      def initialize(rounds, experiment, variant)
        @rounds = rounds
        @variant = variant
        @baseline = experiment.baseline_of(variant)
        @margin = experiment.margin_of("time")
      end

      # The second half's ratio over the first's, less 1. Nil unless it is surely there, and larger than the margin.
      #: () -> Float?
      def change
        log_changes = @rounds.filter_map { |round| log_change(round) }
        return if log_changes.size < FEWEST_ROUNDS

        estimate = Stats::Estimate.of(log_changes)
        Math.exp(estimate.mean) - 1 if excludes_zero?(estimate) && estimate.mean.abs > @margin
      end

      private

      #: (Stats::Estimate) -> bool
      def excludes_zero?(estimate)
        ends = estimate.interval(LEVEL)
        return false unless ends

        low, high = ends
        (low * high).positive?
      end

      #: (Round) -> Float?
      def log_change(round)
        baseline = durations_in(round, @baseline)
        variant = durations_in(round, @variant)
        return unless baseline.size == variant.size && baseline.size >= 2

        half = baseline.size / 2
        early = log_ratio(baseline.first(half), variant.first(half))
        late = log_ratio(baseline.last(half), variant.last(half))
        late - early
      end

      #: (Round, String) -> Array[Float]
      def durations_in(round, variant) = round.trial(variant)&.durations || []

      #: (Array[Float], Array[Float]) -> Float
      def log_ratio(baseline, variant) = Math.log(variant.sum(0.0) / baseline.sum(0.0))
    end
  end
end
