# frozen_string_literal: true

module Railgauge
  module Workloads
    # A command that is timed as a whole, as a kind of workload.
    class Command < Driver
      MODES = {"latency" => [CommandPilot, CommandRound], "memory" => [CommandPilot, CommandRound]}.freeze #: Hash[String, untyped]
    end
  end
end
