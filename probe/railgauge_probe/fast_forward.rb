# frozen_string_literal: true

module RailgaugeProbe
  # Sets the program's clocks ahead, since a timer that is woken early looks at one and goes back to sleep.
  # Nothing is hooked until a trial has been measured.
  module FastForward
    STEP_SECONDS = 3600
    PER_SECOND = {
      millisecond: 10**3, float_millisecond: 10**3, microsecond: 10**6, float_microsecond: 10**6,
      nanosecond: 10**9
    }.freeze

    # Each of these is put in front of Ruby's own method.
    module ClockGettime
      def clock_gettime(clock, *unit)
        cpu_clocks = [Process::CLOCK_PROCESS_CPUTIME_ID, Process::CLOCK_THREAD_CPUTIME_ID]
        return super if cpu_clocks.include?(clock)

        super + FastForward.seconds * PER_SECOND.fetch(unit.first, 1)
      end
    end

    module TimeNow
      def now(*arguments)
        super + FastForward.seconds
      end
      ruby2_keywords(:now) if respond_to?(:ruby2_keywords, true)
    end

    @seconds = 0

    class << self
      attr_reader :seconds

      def skip
        Process.singleton_class.send(:prepend, ClockGettime)
        Time.singleton_class.send(:prepend, TimeNow)
        @seconds += STEP_SECONDS
      end

      def stop
        @seconds = 0
      end
    end
  end
end
