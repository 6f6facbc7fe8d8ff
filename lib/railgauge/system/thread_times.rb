# frozen_string_literal: true

module Railgauge
  module System
    # How long a thread has been on a core, and how long in line for one.
    class ThreadTimes < Value
      attr_reader :running_seconds #: Float
      attr_reader :queued_seconds #: Float

      # In which it had work to do.
      #: () -> Float
      def ready_seconds = running_seconds + queued_seconds

      # Nil stands for a moment before the thread began.
      #: (ThreadTimes?) -> ThreadTimes
      def since(earlier)
        return self unless earlier

        ThreadTimes.new(
          running_seconds: running_seconds - earlier.running_seconds,
          queued_seconds: queued_seconds - earlier.queued_seconds
        )
      end
    end
  end
end
