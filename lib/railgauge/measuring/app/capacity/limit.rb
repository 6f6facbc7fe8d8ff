# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      module Capacity
        # The limit on the p99, and what some seconds of actions say of the p99 of a long run.
        #
        # Late actions come in rare bunches, of which a short run mostly has none, so its own p99 is mostly too low. A
        # queue's tail falls off exponentially, and the slower half of all actions tells how fast.
        class Limit
          # The p99 lets this share of the actions be late.
          LATE_SHARE = 0.01 #: Float

          attr_reader :seconds #: Float

          # @rbs @overshoot: Float

          # No more than LATE_SHARE of them are longer.
          #: (Array[Float]) -> Float
          def self.p99(durations) = durations.max((durations.size * LATE_SHARE).floor + 1).fetch(-1)

          # The durations are those of actions that had the server to themselves. An app's own tail may fall off sooner
          # than a queue's, and what the estimate adds to that is taken off again.
          #: (Float, alone: Array[Float]) -> void
          def initialize(seconds, alone:)
            @seconds = seconds
            @overshoot = [from_slower_half(alone) - Limit.p99(alone), 0.0].max.to_f
          end

          # The p99 that a long run would have, as a multiple of the limit.
          #: (Array[Float]) -> Float
          def load_of(durations) = [Limit.p99(durations) / seconds, tail_load_of(durations)].max.to_f

          # The same by the slower half alone. In a short run that is steadier than the p99, which is one action.
          #: (Array[Float]) -> Float
          def tail_load_of(durations) = (from_slower_half(durations) - @overshoot) / seconds

          private

          #: (Array[Float]) -> Float
          def from_slower_half(durations)
            slower_half = durations.max((durations.size + 1) / 2)
            median = slower_half.fetch(-1)
            median + (Stats::Descriptive.mean(slower_half) - median) * Math.log(0.5 / LATE_SHARE)
          end
        end
      end
    end
  end
end
