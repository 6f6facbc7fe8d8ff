# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # A script whose memory is watched.
      class ScriptSubject
        # @rbs @script: ScriptProcess
        # @rbs @played: PlayedTurns
        # @rbs @iteration_seconds: Float

        #: (ScriptProcess) -> void
        def initialize(script)
          @script = script
          @played = PlayedTurns.new
          @iteration_seconds = 1.0
        end

        #: () -> _Program
        def program = @script

        # Turns grow with what the last one showed, so that none outlasts the timeout of one iteration.
        #: (Integer) -> void
        def play(count)
          left = count
          while left.positive?
            repeat = (Pace::TURN_SECONDS / @iteration_seconds).ceil.clamp(1, left)
            turn = @script.play(1, repeat)
            @played.add(turn)
            @iteration_seconds = turn.durations.fetch(0)
            left -= repeat
          end
        end

        #: () -> Setup
        def setup = @script.setup

        #: () { () -> void } -> Trial
        def trial
          @played = PlayedTurns.new
          meter = ScriptMeter.new(@script)
          yield
          meter.stop
          meter.trial(@played, warmup_seconds: 0.0).with(durations: [])
        end
      end
    end
  end
end
