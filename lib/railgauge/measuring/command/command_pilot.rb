# frozen_string_literal: true

module Railgauge
  module Measuring
    module Command
      # Runs every variant of a command once, untimed, which fills the system's caches and shows how many runs a trial needs.
      class CommandPilot
        SPAN_SECONDS = 1.0 #: Float
        MOST_RUNS = 50 #: Integer

        # @rbs @slots: Array[Staging::Slot]
        # @rbs @random: Random

        #: (Array[Staging::Slot], seed: Seed, attempt: Integer) -> void
        def initialize(slots, seed:, attempt:)
          @slots = slots
          @random = seed.random("attempt", attempt)
        end

        #: () -> Pilot
        def call
          started = System::Clock.now
          workload = @slots.fetch(0).workload
          trials = CommandRound.each_once(@slots, @random)
          slowest = trials.map { |trial| trial.readings.fetch("time") }.max.to_f
          Pilot.new(
            workload: workload.name, schedule: "isolated", actions: workload.actions || ((workload.mode == "memory") ? 1 : (SPAN_SECONDS / slowest).round.clamp(1, MOST_RUNS)), warmup: workload.warmup || 0,
            setups: setups(trials), caveats: unproven(trials), seconds: (System::Clock.now - started).round(3)
          )
        end

        private

        #: (Array[Trial]) -> Hash[String, Hash[String, untyped]]
        def setups(trials)
          @slots.zip(trials).to_h { |slot, trial| [slot.name, slot.setup(trial&.proofs&.first || {})] }
        end

        #: (Array[Trial]) -> Array[Caveat]
        def unproven(trials)
          @slots.zip(trials).select { |slot, trial| trial&.proofs&.empty? && slot.launch.preloads.any? }.map do |slot, _|
            Caveat.new(code: "malloc_unproven", workload: slot.workload.name, variant: slot.name,
              message: "#{slot.workload.name} runs no Ruby, so nothing proves that the malloc of #{slot.name} was loaded.")
          end
        end
      end
    end
  end
end
