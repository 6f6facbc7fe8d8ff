# frozen_string_literal: true

module Railgauge
  module Measuring
    module Pilots
      # Sizes trials to the rhythms of the variants' collections, so that each pays for as many as a long run would.
      class GcSpan
        PERIODS = 3 #: Integer
        # These two are for each variant.
        MOST_SPAN_SECONDS = 15.0 #: Float
        MOST_WARMUP_SECONDS = 10.0 #: Float

        # @rbs @workload: Workload
        # @rbs @rhythms: Hash[String, GcRhythm]
        # @rbs @turn_seconds: Float
        # @rbs @allowance: Trials::Allowance

        #: (Trials::Attempt, Array[PilotObservation]) -> void
        def initialize(attempt, observations)
          @workload = attempt.workload
          @rhythms = observations.to_h { |observation| [observation.variant, observation.gc_rhythm] }.compact
          @turn_seconds = observations.map(&:turn_seconds).max.to_f
          @allowance = attempt.allowance
        end

        # The pilot with sizes that are as long as its own, or longer.
        #: (Pilot, ?deck_size: Integer) -> Pilot
        def fit(pilot, deck_size: 1)
          pilot = pilot.with(without_major_gc: @rhythms.select { |_, rhythm| rhythm.without_major? }.keys)
          return pilot if period.zero? || period > most_actions

          periods = [PERIODS, most_actions / period].min
          actions = periods * period
          actions = actions.fdiv(deck_size).round * deck_size if actions > deck_size
          pilot = pilot.with(actions: [pilot.actions, actions].max)
          @workload.warmup ? pilot : pilot.with(warmup: [pilot.warmup, warmup].max, gc_period: period)
        end

        private

        # Of the variant that collects most seldom.
        #: () -> Integer
        def period = @rhythms.values.map(&:period).max.to_i

        #: () -> Integer
        def most_actions = (@allowance.for_phase(MOST_SPAN_SECONDS) * (@workload.rate || 1 / @turn_seconds)).floor

        #: () -> Integer
        def warmup
          affordable = (@allowance.for_phase(MOST_WARMUP_SECONDS) / @turn_seconds).floor
          [@rhythms.values.map(&:warmup).max.to_i, affordable].min
        end
      end
    end
  end
end
