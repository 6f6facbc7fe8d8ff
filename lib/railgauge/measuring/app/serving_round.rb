# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # One round of serving: fresh servers, the same warm-up, then the same timed actions.
      class ServingRound
        # With a fixed length, every round would meet the GC in the same phase, and its luck would pass for a difference.
        WARMUP_SPREAD = 1.0..1.5 #: Range[Float]

        # @rbs @slots: Array[Staging::Slot]
        # @rbs @scenario: Traffic::Scenario
        # @rbs @pilot: Pilot
        # @rbs @seed: Seed
        # @rbs @random: Random
        # @rbs @phases: Trials::Phases
        # @rbs @load: SequentialLoad | ConcurrentLoad
        # @rbs @warmup: Integer
        # @rbs @names: Array[String]

        # The seed is the round's own, and decides the actions. All that is arbitrary also varies by attempt.
        #: (Array[Staging::Slot], Traffic::Scenario, Pilot, seed: Seed, attempt: Integer) -> void
        def initialize(slots, scenario, pilot, seed:, attempt:)
          @slots = slots
          @scenario = scenario
          @pilot = pilot
          @seed = seed
          @random = seed.random("attempt", attempt)
          @phases = Trials::Phases.new
          @load = ServingPilot.load_for(slots)
          @warmup = (pilot.warmup * seed.random("warmup").rand(WARMUP_SPREAD)).round
          @names = []
        end

        #: (Integer) -> Round
        def call(number) = @phases.round(@slots, number, warmup: @warmup) { groups.flat_map { |slots| measure(slots) } }.with(action_names: @names)

        private

        #: () -> Workload
        def workload = @slots.fetch(0).workload

        #: () -> bool
        def isolated? = @pilot.schedule == "isolated"

        # The variants that are alive together.
        #: () -> Array[Array[Staging::Slot]]
        def groups = @slots.shuffle(random: @random).each_slice(isolated? ? 1 : @slots.size).to_a

        # With no rival, there is no reason to cut the load into slices.
        #: () -> Integer?
        def block = (@pilot.block unless isolated?)

        #: (Array[Staging::Slot]) -> Array[Trial]
        def measure(slots)
          deck = Traffic::Deck.new(@scenario, users: workload.users, seed: @seed)
          Server.supervise(slots, @scenario, seed: @seed, random: @random) do |servers|
            @phases.finish("boot")
            @load.placing(servers, @seed.random("core")) do
              turns = Turns::TurnScheduler.new(servers, random: @random, quiet_seconds: @pilot.quiet_seconds)
              warmups = warm_up(servers, turns, deck)
              @phases.finish("warmup")
              time(servers, turns, deck, warmups)
            end
          end
        ensure
          @phases.finish("readings")
        end

        # Ruby's limits for a major GC date from some moment of the boot, so one falls due at a fixed age that differs between
        # variants for no reason that lasts. In one variant's timed span alone it would pass for some percent, every round.
        # A collection now sets the limits from the warm heap. Gives each server's seconds.
        #: (Array[Server], Turns::TurnScheduler, Traffic::Deck) -> Array[Float]
        def warm_up(servers, turns, deck)
          first = @load.play(turns, deck, @pilot.warmup, block:)
          Trials::BackgroundJit.await(servers)
          servers.each { |server| server.ask("collect") } if @warmup.positive?
          rest = @load.play(turns, deck, @warmup - @pilot.warmup, block:)
          first.each_with_index.map { |tally, index| tally.wall_seconds + rest.fetch(index).wall_seconds }
        end

        #: (Array[Server], Turns::TurnScheduler, Traffic::Deck, Array[Float]) -> Array[Trial]
        def time(servers, turns, deck, warmups)
          servers.each(&:prove) if @warmup.positive?
          meters = servers.each(&:rescan).map { |server| Meter.new(server) }
          @phases.finish("readings")
          @names.clear
          tallies = @load.play(turns, deck, @pilot.actions, block:, timed: true) { |steps| @names.concat(steps.map(&:action)) }
          meters.each(&:stop)
          @phases.finish("timed")
          meters.each_with_index.map { |meter, index| meter.trial(tallies.fetch(index), @names, @scenario, warmup_seconds: warmups.fetch(index)) }
        end
      end
    end
  end
end
