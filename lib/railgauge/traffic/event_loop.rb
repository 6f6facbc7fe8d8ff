# frozen_string_literal: true

module Railgauge
  module Traffic
    # Runs many users in one thread: each is a fiber, which gives way whenever it would block.
    class EventLoop
      # Seconds of the last run in which there was nothing to do but wait.
      attr_reader :idle_seconds #: Float

      # @rbs @sockets: Hash[Symbol, Hash[untyped, Fiber]]
      # @rbs @deadlines: Hash[Fiber, Float]
      # @rbs @running: bool

      #: () -> void
      def initialize
        @sockets = {readable: {}.compare_by_identity, writable: {}.compare_by_identity}
        @deadlines = {}.compare_by_identity
        @running = false
        @idle_seconds = 0.0
      end

      #: () -> bool
      def running? = @running

      # Calls the block for all items at once. The first error ends them all.
      #: [T] (Array[T]) { (T) -> void } -> void
      def each(items)
        @running = true
        @idle_seconds = 0.0
        items.each { |item| Fiber.new { yield item }.resume }
        turn until @deadlines.empty?
      ensure
        @running = false
        [@deadlines, *@sockets.values].each(&:clear)
      end

      # Whether the socket became ready before the deadline.
      #: (untyped, Symbol, Float) -> bool
      def wait(socket, state, deadline)
        waiting = @sockets.fetch(state)
        waiting[socket] = Fiber.current
        sleep_until(deadline).tap { waiting.delete(socket) }
      end

      #: (Float) -> bool
      def sleep_until(deadline)
        @deadlines[Fiber.current] = deadline
        Fiber.yield
      end

      private

      #: () -> void
      def turn
        readers, writers = @sockets.fetch(:readable), @sockets.fetch(:writable)
        soonest = @deadlines.values.min.to_f
        before = System::Clock.now
        readable, writable = IO.select(readers.keys, writers.keys, nil, [soonest - before, 0.0].max)
        now = System::Clock.now
        @idle_seconds += now - before
        readable&.each { |socket| wake(readers.fetch(socket), true) }
        writable&.each { |socket| wake(writers.fetch(socket), true) }
        @deadlines.select { |_, deadline| deadline <= now }.each_key { |fiber| wake(fiber, false) } if soonest <= now
      end

      #: (Fiber, bool) -> void
      def wake(fiber, ready)
        @deadlines.delete(fiber)
        fiber.resume(ready)
      end
    end
  end
end
