# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # One round of a script: fresh processes, the same warm-up, then the same timed iterations.
      class ScriptRound
        # A slow JIT gets to catch up after each part of the warm-up, since compiled code makes other code hot.
        WARMUP_PARTS = 4 #: Integer

        # @rbs @slots: Array[Staging::Slot]
        # @rbs @pilot: Pilot
        # @rbs @seed: Seed
        # @rbs @random: Random
        # @rbs @phases: Trials::Phases
        # @rbs @pace: Pace
        # @rbs @warmup: Integer

        #: [T] (Array[ScriptProcess], Random, parallel: bool) { () -> T } -> T
        def self.placing(scripts, random, parallel:, &block)
          parallel ? yield : System::Pinning.together(scripts.flat_map { |script| script.rescan.pids }, random, &block)
        end

        #: (Array[Staging::Slot], Pilot, seed: Seed, attempt: Integer) -> void
        def initialize(slots, pilot, seed:, attempt:)
          @slots = slots
          @pilot = pilot
          @seed = seed
          @random = seed.random("attempt", attempt)
          @phases = Trials::Phases.new
          @pace = Pace.new(repeat: pilot.repeat, block: pilot.block || 1)
          @warmup = (pilot.warmup * seed.random("warmup").rand(App::ServingRound::WARMUP_SPREAD)).round
        end

        #: (Integer) -> Round
        def call(number)
          groups = @slots.shuffle(random: @random).each_slice((@pilot.schedule == "isolated") ? 1 : @slots.size)
          @phases.round(@slots, number, warmup: @warmup) { groups.flat_map { |slots| measure(slots) } }
        end

        private

        #: (Array[Staging::Slot]) -> Array[Trial]
        def measure(slots)
          ScriptProcess.supervise(slots, seed: @seed, random: @random) do |scripts|
            @phases.finish("boot")
            trials = ScriptRound.placing(scripts, @seed.random("core"), parallel: @pilot.parallel) do
              turns = Turns::TurnScheduler.new(scripts, random: @random, quiet_seconds: 0.0)
              time(scripts, turns, warm_up(scripts, turns))
            end
            scripts.each(&:release).each(&:await_end)
            trials
          end
        ensure
          @phases.finish("readings")
        end

        # The collection is for the same reason as an app's. Gives each script's seconds.
        #: (Array[ScriptProcess], Turns::TurnScheduler) -> Array[Float]
        def warm_up(scripts, turns)
          parts = Array.new(WARMUP_PARTS) { |index| @pace.play(turns, (@pilot.warmup + index) / WARMUP_PARTS).tap { Trials::BackgroundJit.await(scripts) } }
          scripts.each { |script| script.ask("collect") } if @warmup.positive?
          parts << @pace.play(turns, @warmup - @pilot.warmup)
          @phases.finish("warmup")
          scripts.each_index.map { |index| Turn.seconds(parts.flat_map { |part| part.fetch(index).last }) }
        end

        #: (Array[ScriptProcess], Turns::TurnScheduler, Array[Float]) -> Array[Trial]
        def time(scripts, turns, warmups)
          meters = scripts.each(&:prove).map { |script| ScriptMeter.new(script) }
          @phases.finish("readings")
          results = @pilot.sliced ? TimeSlices.new(scripts, @random).play(@pilot.actions) : @pace.play(turns, @pilot.actions)
          meters.each(&:stop)
          @phases.finish("timed")
          results.each_with_index.map { |(tally, played), index| meters.fetch(index).trial(tally, played, warmup_seconds: warmups.fetch(index)) }
        end
      end
    end
  end
end
