# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # Starts every variant of a script once to settle the schedule, the warm-up, the pace and the length of a trial.
      class ScriptPilot
        SPAN_SECONDS = 1.0 #: Float
        # Where the pilot has seen that a shorter span will do.
        LEAST_SPAN_SECONDS = 0.25 #: Float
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
          @parallel = attempt.workload.ractors.to_i > 1
          @sliceable = false
        end

        #: () -> Pilot
        def call
          Pilots::ScheduleChoice.groups_of(@attempt).each do |group|
            @launcher.start(@attempt.first_round ? group.shuffled : group) do |scripts|
              @attempt.first_round&.booted
              rehearse(group.in_order(scripts), group)
              ScriptProcess.finish_all(scripts) unless go_on(scripts)
            end
          end
          summary
        end

        private

        #: (Array[ScriptProcess], Trials::Attempt) -> void
        def rehearse(scripts, group)
          rehearsal = ScriptRehearsal.new(scripts, group.random, attempt: @attempt)
          @observations += rehearsal.call
          @observations = @attempt.memory&.complete(@observations) || @observations if all?(scripts)
          @parallel ||= rehearsal.parallel
          @sliceable = long_turns?(scripts) && sliceable?(scripts)
        end

        # Trying whether scripts can be stopped has changed their clocks, so those never go on.
        #: (Array[ScriptProcess]) -> bool
        def go_on(scripts)
          first_round = @attempt.first_round
          return false unless first_round && all?(scripts) && !long_turns?(scripts)

          pilot = summary
          first_round.offer(pilot, @observations) { |attempt| ScriptGroup.new(scripts, pilot:, random: attempt.random) }
        end

        #: () -> Pilot
        def summary
          actions = @attempt.workload.actions || timed_iterations
          pilot = Pilots::PilotSummary.of(@attempt.slots, @observations, actions:)
          pilot = Pilots::GcSpan.new(@attempt, @observations).fit(pilot)
          pace = Pace.for(iteration_seconds)
          sliced = @sliceable && pilot.schedule == "interleaved"
          pilot = pilot.with(repeat: pace.repeat, block: pace.block, parallel: @parallel, sliced:)
          pilot.with(together: savings.together?(pilot, turn_seconds: Pace::TURN_SECONDS))
        end

        #: () -> Pilots::Savings
        def savings = Pilots::Savings.new(@attempt, @observations)

        #: (Array[ScriptProcess]) -> bool
        def all?(scripts) = scripts.size == @attempt.slots.size

        #: (Array[ScriptProcess]) -> bool
        def long_turns?(scripts) = !@parallel && scripts.size > 1 && iteration_seconds >= LEAST_SLICED_SECONDS

        # Every script is tried, so that all have played as many iterations when they check their results.
        #: (Array[ScriptProcess]) -> bool
        def sliceable?(scripts) = scripts.map { |script| stoppable?(script) }.all?

        # Stopping must not change its work. So it starts no process, reads no wall clock, and has no thread but its
        # own and the probe's.
        #: (ScriptProcess) -> bool
        def stoppable?(script)
          return false if script.slot.launch.slow_jit? || !System::Platform.current.sees_processes?
          return false if script.slot.workload.in_ractors?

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
          collecting = @observations.select { |observation| observation.collections_per_action.positive? }
          to_collect = collecting.map(&:actions_to_collect)
          wanted = [Pace::FEWEST_TURNS, *to_collect, *@observations.map(&:warmup)].max.to_f
          per_second = 1 / iteration_seconds
          telling = savings.span(usual: SPAN_SECONDS * per_second, fewest: LEAST_SPAN_SECONDS * per_second)
          affordable = wanted.clamp(telling, MOST_SPAN_SECONDS * per_second)
          [affordable.ceil, FEWEST_ITERATIONS].max
        end
      end
    end
  end
end
