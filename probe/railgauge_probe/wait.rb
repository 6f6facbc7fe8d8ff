# frozen_string_literal: true

require_relative "clock"

module RailgaugeProbe
  # Waits as for a reply from the network: without the GVL or a core, and under a fiber scheduler without the thread.
  #
  # A sleep ends late by the timer's slack and the wake-up, so each is cut short by the mean of what the earlier ones
  # overran. That grows with their length, so waits of another length need a Wait of their own.
  class Wait
    # Linux's timer slack.
    FIRST_LEAD_SECONDS = 0.00005
    # Of the latest overrun in that mean.
    WEIGHT = 0.03
    # A sleep that overruns by more has waited for a core.
    MOST_OVERRUN_SECONDS = 0.0004
    # If its rivals worked for more than both of these meanwhile, a sleep may have waited for the GVL or its thread.
    MOST_RIVAL_SECONDS = 0.0001
    MOST_RIVAL_SHARE = 0.25
    HAS_SCHEDULERS = Fiber.respond_to?(:scheduler)

    # A program may replace `sleep`, as it may the clock.
    Kernel.singleton_class.send(:alias_method, :railgauge_sleep, :sleep)

    def initialize
      @lead_seconds = FIRST_LEAD_SECONDS
    end

    # The deadline is a time of Clock's.
    def till(deadline)
      seconds = deadline - Clock.now
      return if seconds <= 0

      rivals_before = rival_seconds
      alarm = deadline - @lead_seconds
      sleep_till(alarm)
      rivalry = rival_seconds - rivals_before
      undisturbed = rivalry < MOST_RIVAL_SECONDS || rivalry < seconds * MOST_RIVAL_SHARE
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
      credible = overrun_seconds < @lead_seconds || (undisturbed && overrun_seconds < MOST_OVERRUN_SECONDS)
      @lead_seconds += WEIGHT * (overrun_seconds - @lead_seconds) if credible
    end

    # The CPU time of the other threads. Under a scheduler, other fibers run on this one too.
    def rival_seconds
      return 0.0 unless Clock::READS_CPU

      all_seconds = Process.railgauge_clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)
      return all_seconds if HAS_SCHEDULERS && Fiber.scheduler

      all_seconds - Process.railgauge_clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID)
    end
  end
end
