# frozen_string_literal: true

require_relative "clock"

module RailgaugeProbe
  # Waits as for a reply from the network: without the GVL or a core, and under a fiber scheduler without the thread.
  #
  # A sleep ends late by the timer's slack and the wake-up, so each is cut short by the median of what the earlier ones
  # overran. That grows with their length, so waits of another length need a Wait of their own.
  class Wait
    # Linux's timer slack.
    FIRST_LEAD_SECONDS = 0.00005
    STEP_SECONDS = 0.000002
    # A sleep that overruns by more has waited for a core.
    MOST_OVERRUN_SECONDS = 0.0004
    # If the process used more meanwhile, the sleep may have waited for the GVL or for another fiber.
    MOST_CPU_SECONDS = 0.00015

    # A program may replace `sleep`, as it may the clock.
    Kernel.singleton_class.send(:alias_method, :railgauge_sleep, :sleep)

    def initialize
      @lead_seconds = FIRST_LEAD_SECONDS
    end

    # The deadline is a time of Clock's.
    def till(deadline)
      return if deadline <= Clock.now

      cpu_before = cpu_seconds
      alarm = deadline - @lead_seconds
      sleep_till(alarm)
      undisturbed = cpu_seconds - cpu_before < MOST_CPU_SECONDS
      learn(Clock.now - alarm, undisturbed)
    end

    private

    # Waking a thread does not bring its reply any sooner.
    def sleep_till(alarm)
      while (seconds = alarm - Clock.now) > 0
        Kernel.railgauge_sleep(seconds)
      end
    end

    # What a sleep waits for once its time is up is the program's own cost, and must not shorten the next.
    def learn(overrun_seconds, undisturbed)
      if overrun_seconds < @lead_seconds
        @lead_seconds -= STEP_SECONDS
      elsif undisturbed && overrun_seconds < MOST_OVERRUN_SECONDS
        @lead_seconds += STEP_SECONDS
      end
    end

    def cpu_seconds
      Clock::READS_CPU ? Process.railgauge_clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) : 0.0
    end
  end
end
