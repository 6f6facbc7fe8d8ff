# frozen_string_literal: true

module Railgauge
  module Work
    # Chooses the steps by which an app's work is checked: laps in which every action comes once, whatever its weight.
    # Every second lap repeats the reads of an earlier one, as other users, so that a cache that is stale or shared shows.
    class Series
      LAPS = 12 #: Integer
      # After these seconds a variant, the series ends once it has this many laps.
      SLOW_ENDS = {6.0 => 2, 1.5 => 4}.freeze #: Hash[Float, Integer]
      # A quick app goes on for this long, and for longer if its rounds will not be checked.
      SECONDS = 0.25 #: Float
      SECONDS_ALONE = 1.5 #: Float
      MOST_STEPS = 1200 #: Integer

      # @rbs @steps: Array[Traffic::Step]
      # @rbs @actions: Array[String]
      # @rbs @users: Integer
      # @rbs @most_steps: Integer
      # @rbs @seconds: Float
      # @rbs @random: Random
      # @rbs @reads: Hash[[Integer, String], Integer] -- the seeds of steps that only read, by lap and action

      #: (Traffic::Scenario, Workload, Pilot, seed: Seed) -> void
      def initialize(scenario, workload, pilot, seed:)
        @actions = scenario.actions.keys
        @users = workload.users
        @most_steps = [pilot.warmup + pilot.actions, MOST_STEPS].min.to_i
        @seconds = workload.mode_traits.sequential? ? SECONDS : SECONDS_ALONE
        @random = seed.random("series")
        @steps = []
        @reads = {}
      end

      # Yields each step to be played by that many variants. The block says whether the step only read. A write is never
      # repeated, since the app may refuse a second of the same.
      #: (variants: Integer) { (Traffic::Step) -> bool } -> Array[Traffic::Step]
      def choose(variants:)
        started_at = System::Clock.now
        @steps = []
        @reads.clear
        laps = 0
        until over?(laps, (System::Clock.now - started_at) / variants)
          @actions.shuffle(random: @random).each do |action|
            step = step_for(action, laps)
            @steps << step
            @reads[[laps, action]] = step.seed if yield step
          end
          laps += 1
        end
        @steps
      end

      private

      #: (Integer, Float) -> bool
      def over?(laps, seconds)
        return true if SLOW_ENDS.any? { |most_seconds, fewest_laps| seconds > most_seconds && laps >= fewest_laps }

        laps >= LAPS && (seconds > @seconds || @steps.size >= @most_steps)
      end

      #: (String, Integer) -> Traffic::Step
      def step_for(action, lap)
        repeated = @reads[[lap / 4 * 2, action]] if lap.odd?
        user = (lap + @actions.index(action).to_i) % @users + 1
        Traffic::Step.new(action:, user:, seed: repeated || @random.rand(Traffic::Deck::SEEDS))
      end
    end
  end
end
