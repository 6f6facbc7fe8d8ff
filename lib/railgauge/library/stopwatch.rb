# frozen_string_literal: true

module Railgauge
  module Library
    # Times a block within this process.
    module Stopwatch
      #: () { () -> void } -> Float
      def self.seconds
        started = System::Clock.now
        yield
        System::Clock.now - started
      end

      #: () -> Float
      def self.gc_seconds = GC.stat.fetch(:time, 0).then { |milliseconds| GC.respond_to?(:total_time) ? GC.public_send(:total_time) / 1e9 : milliseconds / 1e3 }

      # How many runs of the block take about that long, from one that also warms it up.
      #: (Float, Range[Integer]) { () -> void } -> Integer
      def self.runs_in(span, range, &block) = (span / [seconds(&block), 1e-9].max.to_f).ceil.clamp(range)
    end
  end
end
