# frozen_string_literal: true

module Railgauge
  module Analysis
    # Whether a variant's ratio to the baseline moves within a trial, as it does when one of them is still warming up.
    class Drift
      FEWEST_ROUNDS = 5 #: Integer
      LEVEL = 0.99 #: Float

      # @rbs @rounds: Array[Round]
      # @rbs @experiment: Experiment
      # @rbs @variant: String

      #: (Array[Round], Experiment, String) -> void
      def initialize(rounds, experiment, variant)
        @rounds = rounds
        @experiment = experiment
        @variant = variant
      end

      # The second half's ratio over the first's, less 1. Nil unless it is surely there, and larger than the margin.
      #: () -> Float?
      def change
        changes = @rounds.filter_map { |round| log_change(round) }
        return if changes.size < FEWEST_ROUNDS

        estimate = Stats::Estimate.of(changes)
        low, high = estimate.interval(LEVEL)
        Math.exp(estimate.mean) - 1 if low && high && (low * high).positive? && estimate.mean.abs > @experiment.margin_of("time")
      end

      private

      #: (Round) -> Float?
      def log_change(round)
        before, after = [@experiment.baseline_of(@variant), @variant].map { |name| round.trial(name)&.durations || [] }
        return unless before && after && before.size == after.size && before.size >= 2

        half = before.size / 2
        Math.log(after.last(half).sum(0.0) / before.last(half).sum(0.0)) - Math.log(after.first(half).sum(0.0) / before.first(half).sum(0.0))
      end
    end
  end
end
