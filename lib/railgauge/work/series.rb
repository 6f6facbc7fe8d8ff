# frozen_string_literal: true

module Railgauge
  module Work
    # Chooses the steps that check an app's work: laps in which every action comes once, whatever its weight. Every
    # second lap repeats an earlier one's reads as other users, so that a cache that is stale or shared shows. A lap's
    # actions share their seed, which tends to make a write hit the very record that is read before and after it.
    class Series
      LAPS = 12 #: Integer
      # After these seconds a variant, the series ends once it has this many laps.
      SLOW_ENDS = {6.0 => 2, 1.5 => 4}.freeze #: Hash[Float, Integer]
      # A quick app goes on for this long, and for longer if its rounds will not be checked.
      SECONDS = 0.25 #: Float
      SECONDS_ALONE = 1.5 #: Float
      # It goes on for this long while the caller waits for something that no step has done yet.
      SECONDS_WAITING = 20.0 #: Float
      MOST_STEPS = 1200 #: Integer

      # @rbs @steps: Array[Traffic::Step]
      # @rbs @actions: Array[String]
      # @rbs @users: Integer
      # @rbs @most_steps: Integer
      # @rbs @seconds: Float
      # @rbs @seed: Seed
      # @rbs @written: Hash[String, Array[Integer]] -- by action, the seeds with which it has written

      #: (Traffic::Scenario, Workload, Pilot, seed: Seed) -> void
      def initialize(scenario, workload, pilot, seed:)
        @actions = scenario.actions.keys
        @users = workload.users
        @most_steps = [pilot.warmup + pilot.actions, MOST_STEPS].min.to_i
        @seconds = workload.mode_traits.sequential? ? SECONDS : SECONDS_ALONE
        @seed = seed
        @steps = []
        @written = {}
      end

      # Yields each step to be played by that many variants. The block says whether the step only read. A write is never
      # repeated, since the app may refuse a second of the same.
      #: (variants: Integer, ?waiting: ^() -> bool) { (Traffic::Step) -> bool } -> Array[Traffic::Step]
      def choose(variants:, waiting: -> { false })
        started_at = System::Clock.now
        @steps = []
        @written.clear
        laps = 0
        until over?(laps, (System::Clock.now - started_at) / variants, waiting)
          @actions.shuffle(random: @seed.random("order", laps)).each do |action|
            step = step_for(action, laps)
            @steps << step
            (@written[action] ||= []) << step.seed unless yield step
          end
          laps += 1
        end
        @steps
      end

      private

      #: (Integer, Float, ^() -> bool) -> bool
      def over?(laps, seconds, waiting)
        enough?(laps, seconds) && (seconds > SECONDS_WAITING || @steps.size >= @most_steps || !waiting.call)
      end

      #: (Integer, Float) -> bool
      def enough?(laps, seconds)
        return true if SLOW_ENDS.any? { |most_seconds, fewest_laps| seconds > most_seconds && laps >= fewest_laps }

        laps >= LAPS && (seconds > @seconds || @steps.size >= @most_steps)
      end

      #: (String, Integer) -> Traffic::Step
      def step_for(action, lap)
        earlier_lap = lap / 4 * 2
        shared = @seed.derive("lap", lap.odd? ? earlier_lap : lap).number
        written = @written[action]
        # A write keeps a new lap's seed for when that lap is repeated.
        apart = written && (lap.even? || written.include?(shared))
        user = (lap + @actions.index(action).to_i) % @users + 1
        Traffic::Step.new(action:, user:, seed: apart ? @seed.derive("write", lap, action).number : shared)
      end
    end
  end
end
