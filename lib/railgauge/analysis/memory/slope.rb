# frozen_string_literal: true

module Railgauge
  module Analysis
    module Memory
      # The bytes by which memory grows for each action or second: the mean over trials, and its interval.
      class Slope < Value
        attr_reader :mean #: Float
        # Nil for a single trial.
        attr_reader :low #: Float?
        attr_reader :high #: Float?

        # Memory is counted, so trials that agree exactly have an interval of no width.
        #: (Array[Float], level: Float) -> Slope
        def self.of(slopes, level:)
          estimate = Stats::Estimate.of(slopes)
          return new(mean: estimate.mean, low: nil, high: nil) if slopes.one?

          low, high = estimate.interval(level) || [estimate.mean, estimate.mean]
          new(mean: estimate.mean, low:, high:)
        end

        #: () -> bool
        def above_zero? = low.to_f.positive?

        # The same for that many actions.
        #: (Integer) -> Slope
        def times(count) = with(mean: mean * count, low: low && low * count, high: high && high * count)
      end
    end
  end
end
