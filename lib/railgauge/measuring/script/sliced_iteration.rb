# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # One iteration of a script that is stopped and resumed on its way. Its time is its own clock's, less the stops.
      class SlicedIteration
        # Nil until it is over.
        attr_reader :turn #: Turn?

        # @rbs @script: ScriptProcess
        # @rbs @stops: Array[[Float, Float]] -- when each began and ended
        # @rbs @stopped_at: Float?
        # @rbs @spent_seconds: Float

        #: (ScriptProcess) -> void
        def initialize(script)
          @script = script
          @stops = []
          @spent_seconds = 0.0
        end

        #: (Float) -> void
        def advance(seconds)
          @stopped_at ? resume : @script.order(1, 1)
          resumed_at = System::Clock.now
          return finish if ends_within?(seconds)

          stopped_at = @stopped_at = System::Clock.now
          @script.signal(:STOP)
          @spent_seconds += stopped_at - resumed_at
        end

        private

        #: () -> void
        def resume
          @stops << [@stopped_at.to_f, System::Clock.now]
          @script.signal(:CONT)
        end

        # A script that is waiting for something is given longer, or its wait would pass in its rival's time.
        #: (Float) -> bool
        def ends_within?(seconds)
          ended = false #: bool
          @script.await_iteration(spent_seconds: @spent_seconds) do
            ended = @script.replied_within?(seconds)
            ended || @script.process_tree.running?
          end
          ended
        end

        # A stop may come just before the script has started its clock, or just after it has read it.
        #: () -> void
        def finish
          whole = @script.read_reply(1, 1)
          wall_seconds = whole.seconds.fetch(0)
          on_its_clock = (whole.ended_at - wall_seconds)..whole.ended_at
          counted_stops = @stops.select { |from, to| on_its_clock.cover?((from + to) / 2) }
          stopped_seconds = counted_stops.sum(0.0) { |from, to| to - from }
          @turn = whole.with(seconds: [wall_seconds - stopped_seconds])
        end
      end
    end
  end
end
