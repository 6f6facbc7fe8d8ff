# frozen_string_literal: true

module Railgauge
  module Measuring
    module Command
      # A command that is timed as a whole, as a kind of workload.
      class Driver < Measuring::Driver
        MODES = {"latency" => [CommandPilot, CommandRound], "memory" => [CommandPilot, CommandRound]}.freeze #: Hash[String, untyped]
      end
    end
  end
end
