# frozen_string_literal: true

require "time"

module Railgauge
  module Measuring
    module Trials
      # A stopwatch with laps, which shows where a round's seconds go.
      class Phases
        attr_reader :seconds #: Hash[String, Float]

        # @rbs @since: Float

        #: () -> void
        def initialize
          @seconds = {}
          @since = System::Clock.now
        end

        # The round of the trials that the block measures, in the order of the slots.
        #: (Array[Staging::Slot], Integer, ?warmup: Integer) { () -> Array[Trial] } -> Round
        def round(slots, number, warmup: 0)
          started_at = Time.now.utc.iso8601
          trials = yield.to_h { |trial| [trial.variant, trial] }
          Round.new(
            workload: slots.fetch(0).workload.name, number:, trials: slots.map { |slot| trials.fetch(slot.name) }, warmup:, phases: seconds,
            load_average: System::Host.load_average, started_at:
          )
        end

        #: (String) -> void
        def finish(name)
          now = System::Clock.now
          @seconds[name] = (@seconds.fetch(name, 0.0) + now - @since).round(4).to_f
          @since = now
        end
      end
    end
  end
end
