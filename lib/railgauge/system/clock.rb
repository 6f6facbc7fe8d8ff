# frozen_string_literal: true

module Railgauge
  module System
    # Monotonic time.
    module Clock
      #: () -> Float
      def self.now = Process.clock_gettime(Process::CLOCK_MONOTONIC)

      #: () { () -> void } -> Float
      def self.seconds_of
        started_at = now
        yield
        now - started_at
      end
    end
  end
end
