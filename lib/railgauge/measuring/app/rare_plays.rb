# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Extra plays of rare actions outside the timed span, which every server gets in turn. They enter the readings of
      # their own action alone, so that those of the whole mix keep its proportions.
      class RarePlays
        # Under load, a rare action is played among this many of the mix for each user, so that it meets the usual
        # queue.
        COMPANY_PER_USER = 3 #: Integer

        # @rbs @servers: Array[Server]
        # @rbs @workload: Workload
        # @rbs @random: Random
        # @rbs @company: Traffic::Deck
        # @rbs @turns: Turns::TurnScheduler[Server]

        #: (Array[Server], seed: Seed, ?quiet_seconds: Float) -> void
        def initialize(servers, seed:, quiet_seconds: 0.0)
          @servers = servers
          @workload = servers.fetch(0).slot.workload
          @random = seed.random("rare steps")
          @company = Traffic::Deck.new(common_scenario, users: @workload.users, seed: seed.derive("company"))
          @turns = Turns::TurnScheduler.new(servers, random: seed.random("rare turns"), quiet_seconds:)
        end

        # Gives its seconds on each server.
        #: (String, ?turns: Turns::TurnScheduler[Server]) -> Array[Float]
        def play_alone(action, turns: @turns)
          step = step_of(action, user: @random.rand(1..@workload.users).to_i)
          in_turns(action, turns) { |server| server.play(step) }
        end

        # Takes a count of plays by the name of each action.
        #: (Hash[String, Integer], ?turns: Turns::TurnScheduler[Server]?) -> void
        def warm_up(counts, turns: nil) = shuffled(counts).each { |action| play_alone(action, turns: turns || @turns) }

        # The servers' trials, with that many more samples of each action. `timed_names` are those of their durations.
        #: (Array[Trial], Hash[String, Integer], timed_names: Array[String]) -> Array[Trial]
        def add_samples(trials, counts, timed_names:)
          return trials if counts.empty?

          names = shuffled(counts)
          spending_before = @servers.map { |server| server.spending }
          plays = names.map { |action| @workload.concurrent? ? play_in_company(action) : play_alone(action) }
          trials.map.with_index do |trial, index|
            extra_seconds = plays.map { |seconds| seconds.fetch(index) }
            samples = ActionSamples.new(@servers.fetch(index), spending_before.fetch(index), names, extra_seconds)
            samples.add_to(trial, timed_names:)
          end
        end

        private

        #: (Hash[String, Integer]) -> Array[String]
        def shuffled(counts) = counts.flat_map { |action, count| Array.new(count, action) }.shuffle(random: @random)

        #: (String, user: Integer) -> Traffic::Step
        def step_of(action, user:) = Traffic::Step.new(action:, user:, seed: @random.rand(Traffic::Deck::SEEDS))

        #: (String) -> Array[Float]
        def play_in_company(action)
          steps = @company.deal(COMPANY_PER_USER * @workload.users)
          middle = steps.size / 2
          steps.insert(middle, step_of(action, user: steps[middle]&.user || 1))
          in_turns(action) { |server| server.play_together(steps, rate: @workload.rate).durations.fetch(middle) }
        end

        # The company has no rare action of its own, whose queries would be charged to the samples.
        #: () -> Traffic::Scenario
        def common_scenario
          scenario = @servers.fetch(0).scenario
          scenario.with(actions: scenario.actions.except(*RareChoice.shares_in(scenario).keys))
        end

        # The block gives the seconds that one server took.
        #: (String, ?Turns::TurnScheduler[Server]) { (Server) -> Float } -> Array[Float]
        def in_turns(action, turns = @turns)
          tallies = turns.start_series
          turns.take_turns(action, tallies) { |server, tally| tally.durations << yield(server) }
          tallies.map { |tally| tally.durations.fetch(0) }
        end
      end
    end
  end
end
