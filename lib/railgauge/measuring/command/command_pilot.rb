# frozen_string_literal: true

module Railgauge
  module Measuring
    module Command
      # Runs every variant of a command once, untimed, which fills the system's caches and shows how many runs a trial
      # needs.
      class CommandPilot
        SPAN_SECONDS = 1.0 #: Float
        MOST_RUNS = 50 #: Integer

        # @rbs @launcher: Launcher
        # @rbs @attempt: Trials::Attempt
        # @rbs @workload: Workload

        #: (Launcher, Trials::Attempt) -> void
        def initialize(launcher, attempt)
          @launcher = launcher
          @attempt = attempt
          @workload = attempt.workload
        end

        #: () -> Pilot
        def call
          trials = @launcher.run_each(@attempt)
          slots = @attempt.slots
          proven = slots.each_with_index.to_h { |slot, index| [slot, telling_setup(trials.fetch(index))] }
          setups = proven.to_h { |slot, setup| [slot.name, slot.setup_from(setup || Setup.new)] }
          unproven = slots.select { |slot| proven[slot].nil? && slot.launch.preloads.any? }

          actions = @workload.actions || runs_per_trial(trials)
          pilot = Pilots::PilotSummary.isolated(@workload, setups, actions:, warmup: @workload.warmup || 0)
          pilot.with(caveats: unproven.map { |slot| unproven_malloc(slot) })
        end

        private

        # Of a command's Rubies, only some may use a database.
        #: (Trial) -> Setup?
        def telling_setup(trial) = trial.proven_setups.find(&:database_latency) || trial.proven_setups.first

        #: (Array[Trial]) -> Integer
        def runs_per_trial(trials)
          return 1 if @workload.mode_traits.samples_memory

          slowest_seconds = trials.map { |trial| trial.readings.fetch("time") }.max.to_f
          (SPAN_SECONDS / slowest_seconds).round.clamp(1, MOST_RUNS)
        end

        #: (Staging::Slot) -> Caveat
        def unproven_malloc(slot)
          message = "#{@workload.name} runs no Ruby, so nothing proves that the malloc of #{slot.name} was loaded. " \
            "A program that is linked statically ignores it; check with `ldd`."
          clause = "nothing proves that the malloc of #{slot.name} was loaded"
          Caveat.new(code: "malloc_unproven", message:, workload: @workload.name, variant: slot.name, clause:)
        end
      end
    end
  end
end
