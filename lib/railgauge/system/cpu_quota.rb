# frozen_string_literal: true

module Railgauge
  module System
    # The CPU time that a container may use. Once a period's share is spent, the kernel stops all of the container's
    # processes until the next period.
    class CpuQuota < Value
      # Such as 0.5 or 2.0.
      attr_reader :cores #: Float
      attr_reader :period_seconds #: Float

      # As many as it can keep busy, and at least one.
      #: () -> Integer
      def whole_cores = [cores.floor, 1].max
    end
  end
end
