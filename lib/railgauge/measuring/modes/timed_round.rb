# frozen_string_literal: true

module Railgauge
  module Measuring
    module Modes
      # One round of an app or a script, in fresh processes.
      class TimedRound
        # @rbs @launcher: _Launcher
        # @rbs @attempt: Trials::Attempt
        # @rbs @pilot: Pilot
        # @rbs @phases: Trials::Phases
        # @rbs @trials: TimedTrials

        #: (_Launcher, Trials::Attempt, Pilot) -> void
        def initialize(launcher, attempt, pilot)
          @launcher = launcher
          @attempt = attempt
          @pilot = pilot
          @phases = Trials::Phases.new
          @trials = TimedTrials.new(attempt, pilot, phases: @phases)
        end

        #: (Integer) -> Round
        def call(number)
          groups = @attempt.shuffled.groups(isolated: @pilot.schedule == "isolated")
          @trials.round_of(groups.flat_map { |group| measure(group) }, number:)
        end

        private

        #: (Trials::Attempt) -> Array[Trial]
        def measure(group)
          @launcher.launch(group, @pilot) do |load|
            @phases.finish("boot")
            @trials.measure(load, seconds_so_far: group.slots.map { 0.0 })
          end
        ensure
          @phases.finish("readings")
        end
      end
    end
  end
end
