# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # Starts every variant of a script once, untimed, to settle the schedule, the warm-up, the pace and the length of
      # a trial.
      class ScriptPilot
        SPAN_SECONDS = 1.0 #: Float
        # A span grows up to this, to hold several collections and several iterations.
        MOST_SPAN_SECONDS = 4.0 #: Float
        FEWEST_ITERATIONS = 2 #: Integer
        LEAST_SLICED_SECONDS = 0.025 #: Float

        # @rbs @launcher: Launcher
        # @rbs @attempt: Trials::Attempt
        # @rbs @observations: Array[Pilots::PilotObservation]
        # @rbs @parallel: bool
        # @rbs @sliceable: bool

        #: (Launcher, Trials::Attempt) -> void
        def initialize(launcher, attempt)
          @launcher = launcher
          @attempt = attempt
          @observations = []
          @parallel = false
          @sliceable = false
        end

        #: () -> Pilot
        def call
          Pilots::ScheduleChoice.groups_of(@attempt).each { |group| rehearse(group) }
          actions = @attempt.workload.actions || timed_iterations
          pilot = Pilots::PilotSummary.of(@attempt.slots, @observations, actions:)
          pilot = Pilots::GcSpan.new(@attempt, @observations).fit(pilot)
          pace = Pace.for(iteration_seconds)
          sliced = @sliceable && pilot.schedule == "interleaved"
          pilot.with(repeat: pace.repeat, block: pace.block, parallel: @parallel, sliced:)
        end

        private

        #: (Trials::Attempt) -> void
        def rehearse(group)
          @launcher.start(group) do |scripts|
            rehearsal = ScriptRehearsal.new(scripts, group.random, attempt: @attempt)
            @observations += rehearsal.call
            @parallel ||= rehearsal.parallel
            @sliceable = sliceable?(scripts, rehearsal.iteration_seconds)
            ScriptProcess.finish_all(scripts)
          end
        end

        # Every script is tried, so that all have played as many iterations when they check their results.
        #: (Array[ScriptProcess], Float) -> bool
        def sliceable?(scripts, seconds)
          return false if @parallel || scripts.one? || seconds < LEAST_SLICED_SECONDS

          scripts.map { |script| stoppable?(script) }.all?
        end

        # Stopping must not change its work. So it starts no process, reads no wall clock, and has no thread but its
        # own and the probe's.
        #: (ScriptProcess) -> bool
        def stoppable?(script)
          return false if script.slot.launch.slow_jit? || !System::Platform.current.sees_processes?

          script.probe.clock_use
          faults_before = script.rescan.reaped_faults
          script.play(1, 1)
          clock_use = script.probe.clock_use
          return false unless clock_use.readings.zero? && clock_use.threads == 2

          tree = script.rescan
          tree.pids.one? && tree.reaped_faults == faults_before
        end

        # Of the slowest variant.
        #: () -> Float
        def iteration_seconds = @observations.map(&:turn_seconds).max.to_f

        #: () -> Integer
        def timed_iterations
          to_collect = @observations.map(&:actions_to_collect).select(&:finite?)
          wanted = [Pace::FEWEST_TURNS, *to_collect, *@observations.map(&:warmup)].max.to_f
          affordable = wanted.clamp(SPAN_SECONDS / iteration_seconds, MOST_SPAN_SECONDS / iteration_seconds)
          [affordable.ceil, FEWEST_ITERATIONS].max
        end
      end
    end
  end
end
