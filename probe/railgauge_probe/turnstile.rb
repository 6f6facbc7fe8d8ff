# frozen_string_literal: true

module RailgaugeProbe
  # Lets a server with one thread take turns under load, by holding a request back just before it enters the app. The
  # others stay in the server's own queue, and nothing in the app is ever cut short.
  #
  # Each stop is a record in `PID.stops`, of three doubles: when the turn began and ended, and the CPU seconds that the
  # process used in the rest before it. A 32-bit integer in `PID.admissions` lets so many requests pass.
  module Turnstile
    # Nil while it is open.
    @requests_left = nil

    def self.close
      @stops ||= Listener.open_pipe("stops")
      @admissions ||= Listener.open_pipe("admissions")
      @began_at = nil
      @resting_cpu_seconds = 0.0
      @requests_left = 0
      {}
    end

    # No request may be held.
    def self.open
      @requests_left = nil
      {}
    end

    def self.pass
      return unless @requests_left

      await_turn if @requests_left == 0
      @requests_left -= 1
    end

    def self.await_turn
      ended_at = Clock.now
      cpu_before = cpu_seconds
      @stops.write([@began_at || ended_at, ended_at, @resting_cpu_seconds].pack("G3"))
      @requests_left = @admissions.read(4).unpack("N").first # standard:disable Style/UnpackFirst
      @resting_cpu_seconds = cpu_seconds - cpu_before
      @began_at = Clock.now
    end

    # Of the other threads, since this one only waits.
    def self.cpu_seconds
      Process.railgauge_clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) -
        Process.railgauge_clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID)
    end
  end
end
