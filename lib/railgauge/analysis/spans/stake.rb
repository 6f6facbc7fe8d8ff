# frozen_string_literal: true

module Railgauge
  module Analysis
    module Spans
      # What a variant's timing says against its baseline, and whether some other ratio of their times would say
      # otherwise.
      class Stake < Value
        TIMING_UNITS = %w[s 1/s].freeze #: Array[String]
        TAIL_METRICS = %w[p90 p95 p99 max].freeze #: Array[String]

        defaults tail: false

        # The variant's time over the baseline's.
        attr_reader :ratio #: Float
        attr_reader :margin #: Float
        # Whether that is the time of the slowest actions, which a few pauses can change by any amount.
        attr_reader :tail #: bool

        # From a variant's primary comparisons. Nil unless one of them is a timing.
        #: (Experiment, Array[Comparison]) -> Stake?
        def self.of(experiment, primary)
          timing = primary.find { |comparison| TIMING_UNITS.include?(comparison.unit) && comparison.ratio&.positive? }
          return unless timing

          ratio = (timing.unit == "s") ? timing.ratio.to_f : 1 / timing.ratio.to_f
          new(ratio:, margin: experiment.margin_of(timing.metric), tail: TAIL_METRICS.include?(timing.metric))
        end

        #: () -> bool
        def gain? = side_of(ratio).negative?

        #: () -> bool
        def loss? = side_of(ratio).positive?

        #: () -> bool
        def changed? = gain? || loss?

        #: (Float) -> bool
        def overturned_at?(other_ratio) = side_of(other_ratio) != side_of(ratio)

        private

        # -1 below the margin, 0 within it, and 1 above it.
        #: (Float) -> Integer
        def side_of(some_ratio)
          return 1 if some_ratio > 1 + margin

          (some_ratio < 1 / (1 + margin)) ? -1 : 0
        end
      end
    end
  end
end
