# frozen_string_literal: true

require "io/wait"

module Railgauge
  module Traffic
    module Http
      # Within `run_each`, many users share one thread: each is a fiber, which gives way whenever it would block.
      # Outside it there is one user, and a wait simply blocks.
      #
      # A run can be paused, so the loop has a clock of its own. All deadlines are times of that clock.
      class EventLoop
        # @rbs!
        #   interface _Pauses
        #     # It becomes readable when the run is to pause.
        #     def to_io: () -> IO
        #
        #     # Returns when the pause is over, with the seconds that the run has lasted so far without its pauses.
        #     def pause: () -> Float
        #
        #     def resume: () -> void
        #   end

        # Seconds of the last run in which there was nothing to do but wait.
        attr_reader :idle_seconds #: Float
        # Whether `run_each` is under way.
        attr_reader :running #: bool
        # How far its clock is behind the system's. It changes only in a pause.
        attr_reader :paused_seconds #: Float

        # @rbs @readers: Hash[IO, Fiber]
        # @rbs @writers: Hash[IO, Fiber]
        # @rbs @deadlines: Hash[Fiber, Float]
        # @rbs @started_at: Float -- of the last run

        #: () -> void
        def initialize
          @readers = {}
          @writers = {}
          @deadlines = {}
          [@readers, @writers, @deadlines].each(&:compare_by_identity)
          @running = false
          @idle_seconds = 0.0
          @paused_seconds = 0.0
          @started_at = 0.0
        end

        #: () -> Float
        def now = Process.clock_gettime(Process::CLOCK_MONOTONIC) - @paused_seconds

        # Calls the block for all items at once. The first error ends them all.
        #: [T] (Array[T], ?pauses: _Pauses?) { (T) -> void } -> void
        def run_each(items, pauses: nil)
          @running = true
          @started_at = now
          @idle_seconds = 0.0
          items.each { |item| Fiber.new { yield item }.resume }
          wake_next(pauses) until @deadlines.empty?
        ensure
          @running = false
          [@readers, @writers, @deadlines].each(&:clear)
        end

        # Only within `run_each`: whether the socket became readable before the deadline.
        #: (Socket, Float) -> boolish
        def wait_readable(socket, deadline) = wait_among(@readers, socket, deadline)

        # Whether the socket became writable before the deadline.
        #: (Socket, Float) -> boolish
        def wait_writable(socket, deadline)
          return wait_among(@writers, socket, deadline) if @running

          seconds_left = deadline - now
          seconds_left.positive? && socket.wait_writable(seconds_left)
        end

        # Only within `run_each`. Gives true if a socket woke the fiber early.
        #: (Float) -> bool
        def sleep_until(deadline)
          @deadlines[Fiber.current] = deadline
          Fiber.yield
        end

        private

        #: (Hash[IO, Fiber], Socket, Float) -> bool
        def wait_among(waiting, socket, deadline)
          waiting[socket] = Fiber.current
          ready = sleep_until(deadline)
          waiting.delete(socket)
          ready
        end

        # Blocks until a socket is ready or a deadline has come, and wakes the fibers that waited for it.
        #: (_Pauses?) -> void
        def wake_next(pauses)
          soonest = @deadlines.values.min.to_f
          bell = pauses&.to_io
          readers = @readers.keys #: Array[IO]
          readers << bell if bell
          before = now
          readable, writable = IO.select(readers, @writers.keys, nil, [soonest - before, 0.0].max)
          woken_at = now
          @idle_seconds += woken_at - before
          return pause(pauses) if pauses && readable&.include?(bell)

          readable&.each { |socket| wake(@readers.fetch(socket), ready: true) }
          writable&.each { |socket| wake(@writers.fetch(socket), ready: true) }
          wake_overdue(woken_at) if soonest <= woken_at
        end

        # Word of a pause comes a moment late, so the clock may be set back by that much.
        #: (_Pauses) -> void
        def pause(pauses)
          stopped_at = @started_at + pauses.pause
          @paused_seconds += now - stopped_at
          pauses.resume
        end

        #: (Float) -> void
        def wake_overdue(time)
          overdue = @deadlines.select { |_fiber, deadline| deadline <= time }
          overdue.each_key { |fiber| wake(fiber, ready: false) }
        end

        #: (Fiber, ready: bool) -> void
        def wake(fiber, ready:)
          @deadlines.delete(fiber)
          fiber.resume(ready)
        end
      end
    end
  end
end
