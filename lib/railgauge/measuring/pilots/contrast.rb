# frozen_string_literal: true

module Railgauge
  module Measuring
    module Pilots
      # A warm variant's times against its baseline's in a pilot: whether their ratio holds as both grow older, and how
      # long a timed span must be to read it.
      class Contrast
        # Two fresh processes differ by about this however long they are watched, so a finer reading gains little.
        PROCESS_SPREAD = 0.007 #: Float
        # Three rounds prove a change that is this many times their spread.
        SPREADS_IN_PLAIN_CHANGE = 15 #: Integer
        # A trend of this many standard errors is no proof, but is worth more watching.
        HINT = 2.0 #: Float
        # One watch of this many usual spans hints at any trend that five rounds of one span each would prove.
        TELLING_SPANS = 1.5 #: Float

        # @rbs @pair: [Analysis::Spans::Course, Analysis::Spans::Course]
        # @rbs @course: Analysis::Spans::Course -- of the ratio
        # @rbs @actions: Integer
        # @rbs @stake: Analysis::Spans::Stake

        # Takes both courses, and the actions that they cover.
        #: (Analysis::Spans::Course, Analysis::Spans::Course, actions: Integer) -> void
        def initialize(baseline, variant, actions:)
          @pair = [baseline, variant]
          @course = variant.over(baseline)
          @actions = actions
          ratio = Math.exp(Stats::Descriptive.mean(@course.typical))
          @stake = Analysis::Spans::Stake.new(ratio:, margin: Experiment.default_of(:margin))
        end

        # Whether the ratio is on a slow but sure way to another verdict.
        #: () -> bool
        def drifting? = Analysis::Spans::Drift.of([@pair], &:sure?)&.overturns?(@stake) || false

        # Whether rounds need not look out for such a drift, in spans of the `usual` actions. A loss that grows is still
        # a loss.
        #: (usual: Float) -> bool
        def steady?(usual:)
          hint = Analysis::Spans::Drift.of([@pair]) { |trend| trend.change.abs > HINT * trend.error }
          return false if hint&.overturns?(@stake)

          @stake.loss? || @actions >= TELLING_SPANS * usual || most_decay * usual / @actions < harmless_decay
        end

        # Among several variants, a large change is no reason for a rough reading, since they are also ranked.
        #: (ranked: bool) -> Float
        def enough_actions(ranked:)
          variance_of_one_action = Stats::Descriptive.variance(@course.total) * @actions / @course.total.size
          variance_of_one_action / (ranked ? PROCESS_SPREAD : tolerable_spread).abs2
        end

        private

        #: () -> Float
        def tolerable_spread = [Math.log(@stake.ratio).abs / SPREADS_IN_PLAIN_CHANGE, PROCESS_SPREAD].max.to_f

        # Over all that was watched.
        #: () -> Float
        def most_decay
          trend = Stats::Trend.new([@course.typical])
          trend.change + HINT * trend.error
        end

        # Over a span.
        #: () -> Float
        def harmless_decay
          to_even = (1 / @stake.ratio - 1) / Analysis::Spans::Drift::DECAY_SPANS
          [to_even, Analysis::Spans::Drift::LEAST_TELLING_CHANGE].max.to_f
        end
      end
    end
  end
end
