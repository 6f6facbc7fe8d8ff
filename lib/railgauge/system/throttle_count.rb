# frozen_string_literal: true

module Railgauge
  module System
    # How often and how long the kernel has stopped a container for its CPU quota.
    class ThrottleCount < Value
      attr_reader :periods #: Integer
      # Summed over the cores on which something had to wait.
      attr_reader :core_seconds #: Float

      # The most wall time that can have been lost since then.
      #: (ThrottleCount, CpuQuota) -> Float
      def seconds_since(earlier, quota)
        [core_seconds - earlier.core_seconds, (periods - earlier.periods) * quota.period_seconds].min.to_f
      end
    end
  end
end
