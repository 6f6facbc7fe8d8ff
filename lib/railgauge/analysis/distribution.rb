# frozen_string_literal: true

module Railgauge
  module Analysis
    # The times of one variant's actions over all its trials, from a bounded sample of each.
    class Distribution
      PER_TRIAL = 400 #: Integer
      MOST_TRIALS = 100 #: Integer
      # In steps of a density curve. Any less, and the steps themselves would show.
      LEAST_SMOOTHING = 0.7 #: Float

      # Sorted.
      attr_reader :seconds #: Array[Float]

      # Sorted values that are spread as a trial's times are.
      #: (Trial) -> Array[Float]
      def self.sample(trial)
        return trial.quantiles if trial.durations.empty?

        Stats::Descriptive.quantiles(trial.durations.sort, PER_TRIAL)
      end

      #: (Array[Trial]) -> void
      def initialize(trials)
        times = thin_out(trials).flat_map { |trial| times_of(trial) }
        @seconds = times.select(&:positive?).sort!
      end

      # At `count` even steps of the logarithm: the seconds, and the smoothed share of actions around there.
      #: (Float, Float, Integer) -> Array[[Float, Float]]
      def density(from, to, count)
        step = Math.log(to / from) / (count - 1)
        counts_by_step = seconds.map { |value| (Math.log(value / from) / step).round }.tally
        width = [bandwidth / step, LEAST_SMOOTHING].max.to_f
        Array.new(count) { |index| [from * Math.exp(step * index), share_around(index, counts_by_step, width)] }
      end

      private

      # Only trials with all their durations are costly enough to leave some out.
      #: (Array[Trial]) -> Array[Trial]
      def thin_out(trials)
        return trials if trials.all? { |trial| trial.durations.empty? }

        stride = trials.size.fdiv(MOST_TRIALS).ceil
        trials.each_slice(stride).filter_map(&:first)
      end

      # Where a trial has no times of its own, as in a CSV, its mean stands for them.
      #: (Trial) -> Array[Float]
      def times_of(trial)
        times = Distribution.sample(trial)
        return times unless times.empty?

        mean = trial.readings["time"]
        mean ? [mean] : []
      end

      # Weighs the actions by a normal curve of that width around a step.
      #: (Integer, Hash[Integer, Integer], Float) -> Float
      def share_around(centre, counts_by_step, width)
        weights = counts_by_step.map { |step, count| count * Math.exp(-((step - centre) / width).abs2 / 2) }
        weights.sum(0.0) / seconds.size / width / Math.sqrt(Math::PI * 2)
      end

      # Silverman's rule, on the logarithms.
      #: () -> Float
      def bandwidth
        quartile_range = Math.log(Stats::Descriptive.at(seconds, 75) / Stats::Descriptive.at(seconds, 25))
        0.9 * quartile_range / 1.34 * Math.exp(-0.2 * Math.log(seconds.size))
      end
    end
  end
end
