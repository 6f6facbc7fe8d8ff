# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # Starts every variant of a script once, untimed, to settle the schedule, the warm-up, the pace and the length of a trial.
      class ScriptPilot
        SPAN_SECONDS = 1.0 #: Float
        # A span grows up to this, to hold several collections and several iterations.
        MOST_SPAN_SECONDS = 4.0 #: Float
        FEWEST_ITERATIONS = 2 #: Integer
        LEAST_SLICED_SECONDS = 0.025 #: Float

        # @rbs @slots: Array[Staging::Slot]
        # @rbs @seed: Seed
        # @rbs @random: Random
        # @rbs @parallel: bool
        # @rbs @sliced: bool

        #: (Array[Staging::Slot], seed: Seed, attempt: Integer) -> void
        def initialize(slots, seed:, attempt:)
          @slots = slots
          @seed = seed
          @random = seed.random("attempt", attempt)
          @parallel = false
          @sliced = false
        end

        #: () -> Pilot
        def call
          started = System::Clock.now
          sightings = Pilots::ScheduleChoice.groups(@slots).flat_map { |slots| rehearse(slots) }
          sharing = Pilots::ScheduleChoice.new(@slots, sightings)
          seconds = sightings.map(&:turn_seconds).max.to_f
          Pilot.new(
            workload: workload.name, actions: workload.actions || iterations(sightings, seconds), parallel: @parallel, sliced: @sliced && sharing.schedule == "interleaved", **Pace.for(seconds).to_h,
            schedule: sharing.schedule, **Pilots::PilotObservation.summary(sightings), caveats: sharing.caveats + Pilots::PilotObservation.unsettled(sightings, workload), seconds: (System::Clock.now - started).round(3)
          )
        end

        private

        #: () -> Workload
        def workload = @slots.fetch(0).workload

        #: (Array[Staging::Slot]) -> Array[Pilots::PilotObservation]
        def rehearse(slots)
          ScriptProcess.supervise(slots, seed: @seed, random: @random) do |scripts|
            rehearsal = ScriptRehearsal.new(scripts, @random)
            sightings = rehearsal.call
            @parallel ||= rehearsal.parallel
            @sliced = !@parallel && scripts.size > 1 && rehearsal.iteration_seconds >= LEAST_SLICED_SECONDS && scripts.count { |script| stoppable?(script) } == scripts.size
            scripts.each(&:release).each(&:await_end)
            sightings
          end
        end

        # Stopping must not change its work: so it has no thread but its own and the probe's, starts no process, and reads no wall clock.
        #: (ScriptProcess) -> bool
        def stoppable?(script)
          return false if script.slot.launch.slow_jit? || !System::Procfs.available?

          script.ask("clock")
          before = script.rescan.reaped_faults
          script.play(1, 1)
          script.ask("clock").values_at("readings", "threads") == [2, 2] && script.rescan.pids.one? && script.tree.reaped_faults == before
        end

        #: (Array[Pilots::PilotObservation], Float) -> Integer
        def iterations(sightings, seconds)
          collecting = sightings.map(&:collections_per_action).select(&:positive?).map { |rate| App::ServingPilot::COLLECTIONS / rate }
          wanted = [*collecting, Pace::FEWEST_TURNS, sightings.map(&:warmup).max].max.to_f
          [wanted.clamp(SPAN_SECONDS / seconds, MOST_SPAN_SECONDS / seconds).ceil, FEWEST_ITERATIONS].max
        end
      end
    end
  end
end
