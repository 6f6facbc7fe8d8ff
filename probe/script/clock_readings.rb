# frozen_string_literal: true

module RailgaugeProbe
  # Counts readings of the wall clock and new threads, which show that a script would notice being paused. Only a
  # pilot asks, and nothing is hooked until it does.
  module ClockReadings
    # Each of these is put in front of Ruby's own method.
    module NewThread
      def initialize(*)
        ClockReadings.add_one
        super
      end
    end

    module ClockGettime
      def clock_gettime(clock, *)
        ClockReadings.add_one unless ClockReadings.cpu_clock?(clock)
        super
      end
    end

    module TimeNow
      def now(*arguments)
        ClockReadings.add_one
        super
      end
      ruby2_keywords(:now) if respond_to?(:ruby2_keywords, true)
    end

    # Since the first call.
    def self.count
      start_counting unless defined?(@count)
      @count
    end

    def self.start_counting
      @count = 0
      Thread.send(:prepend, NewThread)
      Process.singleton_class.send(:prepend, ClockGettime)
      Time.singleton_class.send(:prepend, TimeNow)
    end

    def self.add_one
      @count += 1
    end

    def self.cpu_clock?(clock)
      [Process::CLOCK_PROCESS_CPUTIME_ID, Process::CLOCK_THREAD_CPUTIME_ID].include?(clock)
    end
  end
end
