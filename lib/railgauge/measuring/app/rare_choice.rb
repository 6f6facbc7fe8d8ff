# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Finds the actions that a trial's mix holds too seldom to warm them up or to judge them, and plans extra plays.
      class RareChoice
        # A rare action is under this share of the mix, and at most this share of the commonest action.
        MOST_SHARE = 0.05 #: Float
        MOST_OF_COMMONEST = 0.1 #: Float
        SAMPLES = 8 #: Integer
        WARMUP_PLAYS = 3 #: Integer
        # YJIT and ZJIT compile a method at its 30th call, which must not fall among so few samples.
        JIT_WARMUP_PLAYS = 35 #: Integer
        # For each variant, once for warming up and once for samples. Slow actions get fewer plays, but at least one.
        MOST_SECONDS = 2.0 #: Float

        # @rbs @shares: Hash[String, Float] -- of the rare actions, by name
        # @rbs @seconds: Hash[String, Float] -- of one warm play

        # By the name of each rare action, its share of the mix.
        #: (Traffic::Scenario) -> Hash[String, Float]
        def self.shares_in(scenario)
          weights = scenario.actions.transform_values(&:weight)
          total = weights.values.sum
          commonest = weights.values.max.to_i
          rare = weights.select { |_, weight| weight < total * MOST_SHARE && weight <= commonest * MOST_OF_COMMONEST }
          rare.transform_values { |weight| weight.fdiv(total) }
        end

        #: () -> void
        def initialize
          @shares = {}
          @seconds = {}
        end

        # Plays each rare action twice, to learn what it takes.
        #: (Array[Server], seed: Seed) -> void
        def try(servers, seed:)
          @shares = RareChoice.shares_in(servers.fetch(0).scenario)
          plays = RarePlays.new(servers, seed:)
          @shares.each_key do |action|
            seconds = Array.new(2) { plays.play_alone(action).max.to_f }.min.to_f
            @seconds[action] = [seconds, @seconds.fetch(action, 0.0)].max
          end
        end

        #: (Pilot) -> Pilot
        def fit(pilot)
          with_jit = pilot.setups.keys.any? { |variant| pilot.setup_of(variant)&.jit != "off" }
          warmup_plays = with_jit ? JIT_WARMUP_PLAYS : WARMUP_PLAYS
          pilot = pilot.with(rare_samples: lacking(SAMPLES, among: pilot.actions))
          pilot.warmup.zero? ? pilot : pilot.with(rare_warmups: lacking(warmup_plays, among: pilot.warmup))
        end

        private

        # By name, the plays that each action is short of in that many of the mix, as far as there is time for them.
        #: (Integer, among: Integer) -> Hash[String, Integer]
        def lacking(wanted, among:)
          counts = @shares.transform_values { |share| wanted - (share * among).floor }
          counts = counts.select { |_, count| count.positive? }
          seconds = counts.sum(0.0) { |action, count| count * @seconds.fetch(action) }
          return counts if seconds <= MOST_SECONDS

          counts.transform_values { |count| [(count * MOST_SECONDS / seconds).floor, 1].max }
        end
      end
    end
  end
end
