# frozen_string_literal: true

module Railgauge
  module Measuring
    module Modes
      # One round of memory: each variant alone, with the same actions.
      class MemoryRound
        # @rbs @launcher: _Launcher
        # @rbs @attempt: Trials::Attempt
        # @rbs @pilot: Pilot

        #: (_Launcher, Trials::Attempt, Pilot) -> void
        def initialize(launcher, attempt, pilot)
          @launcher = launcher
          @attempt = attempt
          @pilot = pilot
        end

        #: (Integer) -> Round
        def call(number)
          phases = Trials::Phases.new
          trials = @attempt.shuffled.one_by_one.map do |part|
            @launcher.launch_alone(part) { |subject| MemoryTrial.new(subject, @pilot).call(seeks_holders: number == 1) }
          end
          phases.finish("timed")
          phases.round_of(@attempt, trials, number:, warmup: @pilot.warmup)
        end
      end
    end
  end
end
