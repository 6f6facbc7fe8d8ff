# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      module Capacity
        # Settles the warm-up, the length of the flat-out span, and how long a trial may look at each rate.
        class CapacityPilot < ServingPilot
          FLAT_OUT_SECONDS = 2.0 #: Float
          FEWEST_SLICES = 3 #: Integer
          GLANCE_SECONDS = (0.5..5.0) #: Range[Float]
          # A trial takes some ten glances, and this lets the pilot and some rounds fit a budget.
          GLANCE_SHARE = 0.4 #: Float

          # @rbs override
          def call
            glance_seconds = (@attempt.allowance.share_seconds * GLANCE_SHARE).clamp(GLANCE_SECONDS)
            super.with(glance_seconds: glance_seconds.round(2), rare_samples: Pilot.default_of(:rare_samples))
          end

          private

          # @rbs override
          def try_short_turns(_servers, _deck, _random) = nil

          # @rbs override
          def timed_actions
            fewest = FEWEST_SLICES * @pacing.block_actions(turn_seconds)
            [(FLAT_OUT_SECONDS / turn_seconds).ceil, fewest].max
          end
        end
      end
    end
  end
end
