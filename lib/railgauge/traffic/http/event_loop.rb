# frozen_string_literal: true

require "io/wait"

module Railgauge
  module Traffic
    module Http
      # The only place where the client waits. Within `run_each`, many users share one thread: each is a fiber, which
      # gives way whenever it would block. Outside it there is one user, and a wait simply blocks.
      class EventLoop
        # Seconds of the last run in which there was nothing to do but wait.
        attr_reader :idle_seconds #: Float
        # Whether `run_each` is under way.
        attr_reader :running #: bool

        # @rbs @readers: Hash[Socket, Fiber]
        # @rbs @writers: Hash[Socket, Fiber]
        # @rbs @deadlines: Hash[Fiber, Float]

        #: () -> void
        def initialize
          @readers = {}
          @writers = {}
          @deadlines = {}
          [@readers, @writers, @deadlines].each(&:compare_by_identity)
          @running = false
          @idle_seconds = 0.0
        end

        # Calls the block for all items at once. The first error ends them all.
        #: [T] (Array[T]) { (T) -> void } -> void
        def run_each(items)
          @running = true
          @idle_seconds = 0.0
          items.each { |item| Fiber.new { yield item }.resume }
          wake_next until @deadlines.empty?
        ensure
          @running = false
          [@readers, @writers, @deadlines].each(&:clear)
        end

        # Whether the socket became readable before the deadline.
        #: (Socket, Float) -> boolish
        def wait_readable(socket, deadline)
          return wait_among(@readers, socket, deadline) if @running

          seconds_left = deadline - System::Clock.now
          seconds_left.positive? && socket.wait_readable(seconds_left)
        end

        # Whether the socket became writable before the deadline.
        #: (Socket, Float) -> boolish
        def wait_writable(socket, deadline)
          return wait_among(@writers, socket, deadline) if @running

          seconds_left = deadline - System::Clock.now
          seconds_left.positive? && socket.wait_writable(seconds_left)
        end

        # Only within `run_each`. Gives true if a socket woke the fiber early.
        #: (Float) -> bool
        def sleep_until(deadline)
          @deadlines[Fiber.current] = deadline
          Fiber.yield
        end

        private

        #: (Hash[Socket, Fiber], Socket, Float) -> bool
        def wait_among(waiting, socket, deadline)
          waiting[socket] = Fiber.current
          ready = sleep_until(deadline)
          waiting.delete(socket)
          ready
        end

        # Blocks until a socket is ready or a deadline has come, and wakes the fibers that waited for it.
        #: () -> void
        def wake_next
          soonest = @deadlines.values.min.to_f
          before = System::Clock.now
          timeout_seconds = [soonest - before, 0.0].max
          readable, writable = IO.select(@readers.keys, @writers.keys, nil, timeout_seconds)
          now = System::Clock.now
          @idle_seconds += now - before

          readable&.each { |socket| wake(@readers.fetch(socket), ready: true) }
          writable&.each { |socket| wake(@writers.fetch(socket), ready: true) }
          wake_overdue(now) if soonest <= now
        end

        #: (Float) -> void
        def wake_overdue(now)
          overdue = @deadlines.select { |_fiber, deadline| deadline <= now }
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
