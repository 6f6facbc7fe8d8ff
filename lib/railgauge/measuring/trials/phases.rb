# frozen_string_literal: true

require "time"

module Railgauge
  module Measuring
    module Trials
      # A stopwatch with laps, which shows where a round's seconds go.
      class Phases
        # @rbs @seconds: Hash[String, Float]
        # @rbs @lap_started_at: Float
        # @rbs @started_at: String

        #: () -> void
        def initialize
          @seconds = {}
          @lap_started_at = System::Clock.now
          @started_at = Time.now.utc.iso8601
        end

        # Adds the time since the last lap to a phase.
        #: (String) -> void
        def finish(name)
          now = System::Clock.now
          total = @seconds.fetch(name, 0.0) + now - @lap_started_at
          @seconds[name] = total.round(4).to_f
          @lap_started_at = now
        end

        # The round that took this time, with its trials in the order of the slots.
        #: (Attempt, Array[Trial], number: Integer, ?warmup: Integer) -> Round
        def round_of(attempt, trials, number:, warmup: 0)
          by_variant = trials.to_h { |trial| [trial.variant, trial] }
          Round.new(
            workload: attempt.workload.name,
            number:,
            trials: attempt.slots.map { |slot| by_variant.fetch(slot.name) },
            warmup:,
            phases: @seconds,
            load_average: System::Host.load_average,
            started_at: @started_at
          )
        end
      end
    end
  end
end
