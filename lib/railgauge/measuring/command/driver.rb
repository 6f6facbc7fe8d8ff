# frozen_string_literal: true

module Railgauge
  module Measuring
    module Command
      # A command that is timed as a whole, as a kind of workload.
      # @rbs inherits Measuring::Driver[Launcher]
      class Driver < Measuring::Driver
        MODES = {
          "latency" => [CommandPilot, CommandRound],
          "memory" => [CommandPilot, CommandRound]
        }.freeze #: modes[Launcher]

        # @rbs override
        def launcher = Launcher.new

        private

        # @rbs override
        def modes = MODES
      end
    end
  end
end
