# frozen_string_literal: true

module Railgauge
  module Analysis
    # What a run between identical variants says of the changes that a machine can see.
    class Sensitivity < Value
      MINUTES = [1, 5, 30].freeze #: Array[Integer]

      attr_reader :rounds #: Integer
      attr_reader :round_seconds #: Float
      # The standard deviation of one round's log ratio.
      attr_reader :spread #: Float
      # By minutes of measuring, the least change that would show 4 times in 5.
      attr_reader :detectable #: Hash[Integer, Float]

      #: (Run) -> Sensitivity
      def self.of(run)
        before, after = run.experiment.variants.map { |variant| run.rounds.filter_map { |round| round.reading(variant.name, "time") } }
        spread = Stats::Paired.log_ratio(before.to_a, after.to_a).standard_error.to_f * Math.sqrt(run.rounds.size)
        seconds = Stats::Descriptive.mean(run.rounds.map(&:seconds))
        new(rounds: run.rounds.size, round_seconds: seconds, spread:, detectable: MINUTES.to_h { |minutes| [minutes, least(spread, (minutes * 60 / seconds).floor.clamp(2, 1000))] })
      end

      #: (Float, Integer) -> Float
      def self.least(spread, rounds)
        rule = Stats::Rule.for_log_ratios(level: Stats::Looks.for(max_rounds: rounds).level, margin: 0.0)
        Math.exp(rule.detectable(spread, rounds)) - 1
      end
      private_class_method :least
    end
  end
end
