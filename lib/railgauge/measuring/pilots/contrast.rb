# frozen_string_literal: true

module Railgauge
  module Measuring
    module Pilots
      # How long a timed span must be, from the way that a warm variant's times scatter around its baseline's.
      class Contrast
        # Two fresh processes differ by about this however long they are watched, so a finer reading gains little.
        PROCESS_SPREAD = 0.007 #: Float
        # Three rounds prove a change that is this many times their spread.
        SPREADS_IN_PLAIN_CHANGE = 15 #: Integer
        # A trend of this many standard errors is no proof, but a short span could not tell.
        TREND_HINT = 2.0 #: Float

        # @rbs @parts: Array[Float] -- the log ratio in each
        # @rbs @trend: Stats::Trend
        # @rbs @actions: Integer

        # Takes the course of the variant over the baseline's, and the actions that it covers.
        #: (Analysis::Spans::Course, actions: Integer) -> void
        def initialize(course, actions:)
          @parts = course.total
          @trend = Stats::Trend.new([course.typical])
          @actions = actions
        end

        # Nil if the ratio may be changing with age. Among several variants, a large change is no reason for a rough
        # reading, since they are also ranked.
        #: (ranked: bool) -> Float?
        def enough_actions(ranked:)
          return if trending?

          variance_of_one_action = Stats::Descriptive.variance(@parts) * @actions / @parts.size
          variance_of_one_action / (ranked ? PROCESS_SPREAD : tolerable_spread).abs2
        end

        private

        #: () -> Float
        def tolerable_spread = [Stats::Descriptive.mean(@parts).abs / SPREADS_IN_PLAIN_CHANGE, PROCESS_SPREAD].max.to_f

        #: () -> bool
        def trending? = @trend.change.abs > [TREND_HINT * @trend.error, Analysis::Spans::Drift::LEAST_CHANGE].max.to_f
      end
    end
  end
end
