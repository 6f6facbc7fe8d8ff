# frozen_string_literal: true

module RailgaugeProbe
  module Database
    # Times the call to a database that each fiber is in. A call that is made on the way of another is part of it.
    class Timer
      # The key is that of a fiber's own variable.
      def initialize(key)
        @key = key
      end

      def running?
        !Thread.current[@key].nil?
      end

      def start
        Thread.current[@key] = Clock.now
      end

      # Gives the seconds.
      def stop
        started = Thread.current[@key]
        Thread.current[@key] = nil
        Clock.now - started
      end

      # For the program's own block, which a call may run before it returns.
      def paused
        return yield unless running?

        seconds = stop
        begin
          yield
        ensure
          Thread.current[@key] = Clock.now - seconds
        end
      end
    end
  end
end
