# frozen_string_literal: true

module Railgauge
  module Library
    # Times a block within this process.
    module Stopwatch
      # A clock may be too coarse to see a run at all.
      SHORTEST_SECONDS = 1e-9 #: Float

      #: () { () -> void } -> Float
      def self.seconds
        started = System::Clock.now
        yield
        System::Clock.now - started
      end

      # Since the process began. GC.stat has only whole milliseconds, but some engines have nothing else.
      #: () -> Float
      def self.gc_seconds
        return GC.total_time / 1e9 if GC.respond_to?(:total_time)

        GC.stat.fetch(:time, 0) / 1e3
      end

      # Runs the block once. Gives how many such runs would take about a second, within the range.
      #: (Range[Integer]) { () -> void } -> Integer
      def self.warm_up(range, &block)
        run_seconds = [seconds(&block), SHORTEST_SECONDS].max.to_f
        (1.0 / run_seconds).ceil.clamp(range)
      end
    end
  end
end
