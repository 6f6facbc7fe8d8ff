# frozen_string_literal: true

module Railgauge
  module Measuring
    module Command
      # A command that is timed as a whole, as a kind of workload.
      # @rbs inherits Measuring::Driver[Launcher]
      class Driver < Measuring::Driver
        # @rbs override
        def launcher = Launcher.new

        private

        # @rbs override
        def work_player(pilot) = WorkPlayer.new(slots, work_check.stage(pilot), masks: work_check.masks)

        # @rbs override
        def modes
          {
            "latency" => [CommandPilot, CommandRound],
            "memory" => [CommandPilot, CommandRound]
          }
        end
      end
    end
  end
end
