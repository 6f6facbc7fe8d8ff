# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # A command whose Ruby loads the probe, with the line to that probe.
    class ProbedCommand < Value
      attr_reader :command #: System::Command
      attr_reader :channel #: Channel
    end
  end
end
