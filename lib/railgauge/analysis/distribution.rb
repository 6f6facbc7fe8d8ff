# frozen_string_literal: true

module Railgauge
  module Analysis
    # The times of one variant's actions over all its trials, from a bounded sample of each.
    class Distribution
      PER_TRIAL = 400 #: Integer
      MOST_TRIALS = 100 #: Integer

      # Sorted.
      attr_reader :seconds #: Array[Float]

      # Sorted values that are spread as a trial's times are.
      #: (Trial) -> Array[Float]
      def self.sample(trial) = trial.durations.empty? ? trial.quantiles : Stats::Descriptive.quantiles(trial.durations.sort, PER_TRIAL)

      # Where a trial has no times of its own, as in a CSV, its mean stands for them.
      #: (Array[Trial]) -> void
      def initialize(trials)
        trials = trials.each_slice(trials.size.fdiv(MOST_TRIALS).ceil).filter_map(&:first) if trials.any? { |trial| trial.durations.any? }
        @seconds = trials.flat_map { |trial| Distribution.sample(trial).then { |own| own.empty? ? [trial.readings["time"]].compact : own } }.select(&:positive?).sort!
      end

      # At `count` even steps of the logarithm: the seconds, and the share of actions around there, smoothed by Silverman's rule.
      #: (Float, Float, Integer) -> Array[[Float, Float]]
      def density(from, to, count)
        step = Math.log(to / from) / (count - 1)
        bins = seconds.map { |value| (Math.log(value / from) / step).round }.tally
        width = [bandwidth / step, 0.7].max.to_f
        Array.new(count) do |index|
          near = bins.map { |bin, size| size * Math.exp(-((bin - index) / width).abs2 / 2) }.sum(0.0)
          [from * Math.exp(step * index), near / seconds.size / width / Math.sqrt(Math::PI * 2)]
        end
      end

      private

      #: () -> Float
      def bandwidth = 0.9 * Math.log(Stats::Descriptive.at(seconds, 75) / Stats::Descriptive.at(seconds, 25)) / 1.34 * Math.exp(-0.2 * Math.log(seconds.size))
    end
  end
end
