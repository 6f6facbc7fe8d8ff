# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # One iteration of a script that is stopped and resumed on its way. Its time is its own clock's, less the stops.
      class SlicedIteration
        # Nil until it is over.
        attr_reader :turn #: Turn?

        # @rbs @script: ScriptProcess
        # @rbs @stops: Array[[Float, Float]]
        # @rbs @stopped_at: Float?
        # @rbs @seconds: Float

        #: (ScriptProcess) -> void
        def initialize(script)
          @script = script
          @stops = []
          @seconds = 0.0
        end

        # A script that is waiting for something is never stopped, or its wait would pass in its rival's time.
        #: (Float) -> void
        def advance(seconds)
          resume
          started = System::Clock.now
          over = false
          @script.iterating(spent: @seconds) { (over = @script.replied?(seconds)) || @script.tree.running? }
          return finish if over

          @seconds += (@stopped_at = System::Clock.now) - started
          @script.signal(:STOP)
        end

        private

        #: () -> void
        def resume
          since = @stopped_at or return @script.order(1, 1)
          @stops << [since, System::Clock.now]
          @script.signal(:CONT)
        end

        # A stop may come just before the script has started its clock, or just after it has read it.
        #: () -> void
        def finish
          whole = @script.reply(1, 1)
          wall = whole.seconds.fetch(0)
          inside = @stops.select { |from, to| ((from + to) / 2).between?(whole.ended_at - wall, whole.ended_at) }
          @turn = whole.with(seconds: [wall - inside.map { |from, to| to - from }.sum(0.0)])
        end
      end
    end
  end
end
