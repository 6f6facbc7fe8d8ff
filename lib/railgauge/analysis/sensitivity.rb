# frozen_string_literal: true

module Railgauge
  module Analysis
    # What a run between two identical variants says of the changes that a machine can see.
    class Sensitivity < Value
      MINUTES = [1, 5, 30].freeze #: Array[Integer]
      FEWEST_ROUNDS = 2 #: Integer
      MOST_ROUNDS = 1000 #: Integer

      attr_reader :rounds #: Integer
      attr_reader :round_seconds #: Float
      # The standard deviation of one round's log ratio.
      attr_reader :spread #: Float
      # By minutes of measuring, the least change that would show 4 times in 5.
      attr_reader :detectable #: Hash[Integer, Float]

      #: (Run) -> Sensitivity
      def self.of(run)
        spread = spread_of(run)
        round_seconds = Stats::Descriptive.mean(run.rounds.map(&:seconds))
        detectable = MINUTES.to_h do |minutes|
          rounds = (minutes * 60 / round_seconds).floor.clamp(FEWEST_ROUNDS, MOST_ROUNDS)
          [minutes, least_change(spread, rounds)]
        end
        new(rounds: run.rounds.size, round_seconds:, spread:, detectable:)
      end

      #: (Run) -> Float
      def self.spread_of(run)
        times = run.experiment.variants.map do |variant|
          run.rounds.filter_map { |round| round.reading(variant.name, "time") }
        end
        estimate = Stats::Paired.log_ratio(times.fetch(0), times.fetch(1))
        estimate.standard_error.to_f * Math.sqrt(run.rounds.size)
      end

      #: (Float, Integer) -> Float
      def self.least_change(spread, rounds)
        level = Stats::Looks.for(max_rounds: rounds).level
        rule = Stats::Rule.for_log_ratios(level:, margin: 0.0)
        Math.exp(rule.detectable(spread, rounds)) - 1
      end

      private_class_method :spread_of, :least_change
    end
  end
end
