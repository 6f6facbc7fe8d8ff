# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # Makes the attempts of one workload, each with the randomness that its place in the run gives it.
      class Attempts
        # @rbs @slots: Array[Staging::Slot]
        # @rbs @seed: Seed

        #: (Array[Staging::Slot], seed: Seed) -> void
        def initialize(slots, seed:)
          @slots = slots
          @seed = seed
        end

        #: (Integer, budget_seconds: Float, primary: Array[String]) -> Attempt
        def at_pilot(attempt, budget_seconds:, primary:)
          allowance = Allowance.of(budget_seconds, variants: @slots.size)
          Attempt.numbered(attempt, slots: @slots, seed: pilot_seed).with(allowance:, primary:)
        end

        #: (Integer, attempt: Integer) -> Attempt
        def at_round(number, attempt:) = Attempt.numbered(attempt, slots: @slots, seed: @seed.derive("round", number))

        #: () -> Seed
        def pilot_seed = @seed.derive("pilot")
      end
    end
  end
end
