# frozen_string_literal: true

module Railgauge
  module System
    # Monotonic time.
    module Clock
      #: () -> Float
      def self.now = Process.clock_gettime(Process::CLOCK_MONOTONIC)
    end
  end
end
