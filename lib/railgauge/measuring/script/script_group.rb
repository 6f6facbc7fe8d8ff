# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # Scripts that are alive together, and take turns at their iterations.
      class ScriptGroup
        # A slow JIT gets to catch up after each part of the warm-up, since compiled code makes other code hot.
        WARMUP_PARTS = 4 #: Integer

        # @rbs @scripts: Array[ScriptProcess]
        # @rbs @pilot: Pilot
        # @rbs @random: Random
        # @rbs @pace: Pace
        # @rbs @turns: Turns::TurnScheduler[ScriptProcess]
        # @rbs @warmup_turns: Turns::TurnScheduler[ScriptProcess]
        # @rbs @meters: Array[ScriptMeter]
        # @rbs @timed: Array[PlayedTurns]

        # A script that works in `parallel` is not held to one core.
        #: [T] (Array[ScriptProcess], Random, parallel: bool) { () -> T } -> T
        def self.on_cores(scripts, random, parallel:, &block)
          return yield if parallel

          pids = scripts.flat_map { |script| script.rescan.pids }
          System::Pinning.together(pids, random, &block)
        end

        #: (Array[ScriptProcess], pilot: Pilot, random: Random) -> void
        def initialize(scripts, pilot:, random:)
          @scripts = scripts
          @pilot = pilot
          @random = random
          @pace = Pace.new(repeat: pilot.repeat, block: pilot.block || 1)
          @turns = Turns::TurnScheduler.new(scripts, random:)
          @warmup_turns = pilot.together ? Turns::Together.new(scripts, random:) : @turns
          @meters = []
          @timed = []
        end

        #: () -> Array[_Program]
        def programs = @scripts.dup

        #: [T] (Random) { () -> T } -> T
        def on_cores(random, &block) = ScriptGroup.on_cores(@scripts, random, parallel: @pilot.parallel, &block)

        #: (Integer) -> Array[Float]
        def play(count) = @pace.play(@turns, count).map(&:seconds)

        #: (Integer) -> Array[Float]
        def warm_up(count)
          seconds_by_part = Array.new(WARMUP_PARTS) do |part|
            seconds = @pace.play(@warmup_turns, (count + part) / WARMUP_PARTS).map(&:seconds)
            Trials::BackgroundJit.await(programs)
            seconds
          end
          @scripts.each_index.map { |index| seconds_by_part.sum(0.0) { |seconds| seconds.fetch(index) } }
        end

        #: () -> void
        def start_meters
          @scripts.each(&:prove)
          @meters = @scripts.map { |script| ScriptMeter.new(script) }
        end

        #: (Integer) -> void
        def play_timed(count)
          @timed = @pilot.sliced ? TimeSlices.new(@scripts, @random).play(count) : @pace.play(@turns, count)
          @meters.each(&:stop)
        end

        #: (warmup_seconds: Array[Float]) -> Array[Trial]
        def trials(warmup_seconds:)
          @meters.each_with_index.map do |meter, index|
            meter.trial(@timed.fetch(index), warmup_seconds: warmup_seconds.fetch(index))
          end
        end

        #: () -> Integer
        def deck_size = 1

        #: () -> Array[String]
        def action_names = []

        #: () -> void
        def finish = ScriptProcess.finish_all(@scripts)
      end
    end
  end
end
