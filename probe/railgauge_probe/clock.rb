# frozen_string_literal: true

module RailgaugeProbe
  # The true time. A program may replace Process.clock_gettime, as Timecop does, so the probe keeps Ruby's own under
  # another name. An alias costs no more to call than the original.
  module Clock
    # JRuby does not.
    READS_CPU = Process.const_defined?(:CLOCK_PROCESS_CPUTIME_ID)

    if Process.respond_to?(:clock_gettime)
      Process.singleton_class.send(:alias_method, :railgauge_clock_gettime, :clock_gettime)
    end

    # In seconds.
    def self.now
      Process.railgauge_clock_gettime(Process::CLOCK_MONOTONIC)
    end

    # Of this process and the children that it has waited for.
    def self.cpu_seconds
      times = Process.times
      Process.railgauge_clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) + times.cutime + times.cstime
    end

    # Whether the program's clock, which Rails also reads, tells another time.
    def self.faked?
      before = now
      told = Process.clock_gettime(Process::CLOCK_MONOTONIC)
      !(before..now).cover?(told)
    end
  end
end
