# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # A script whose memory is watched. It has the methods of AppSubject.
      class ScriptSubject
        # @rbs @script: ScriptProcess
        # @rbs @turns: Array[Turn]
        # @rbs @seconds: Float

        #: [T] (Staging::Slot, nil, seed: Seed, random: Random) { (ScriptSubject) -> T } -> T
        def self.open(slot, _scenario, seed:, random:)
          ScriptProcess.supervise([slot], seed:, random:) do |scripts|
            result = yield new(scripts.fetch(0))
            scripts.each(&:release).each(&:await_end)
            result
          end
        end

        #: (ScriptProcess) -> void
        def initialize(script)
          @script = script
          @turns = []
          @seconds = 1.0
        end

        # Turns grow with what the last one showed, so that none outlasts the timeout of one iteration.
        #: (Integer) -> void
        def play(count)
          while count.positive?
            repeat = (Pace::TURN_SECONDS / @seconds).ceil.clamp(1, count)
            @turns << @script.play(1, repeat)
            @seconds = @turns.fetch(-1).durations.fetch(0)
            count -= repeat
          end
        end

        #: (String) -> Array[Hash[String, untyped]]
        def ask(question) = [@script.ask(question)]

        #: () -> System::ProcessTree
        def tree = @script.rescan

        #: () -> Hash[String, untyped]
        def setup = @script.slot.setup(@script.prove)

        #: () { () -> void } -> Trial
        def trial
          @turns = []
          meter = ScriptMeter.new(@script)
          yield
          meter.tap(&:stop).trial(Trials::Tally.new.tap { |tally| tally.durations.concat(@turns.flat_map(&:durations)) }, @turns, warmup_seconds: 0.0).with(durations: [])
        end
      end
    end
  end
end
