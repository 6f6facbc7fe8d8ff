# frozen_string_literal: true

module Railgauge
  module Traffic
    # When each action of one burst of concurrent load began and ended, in seconds from the burst's start.
    class Slice
      # A shorter steady part would say less than the whole, ramps and all.
      LEAST_STEADY_SHARE = 0.25 #: Float

      # In the order of the steps.
      attr_reader :durations #: Array[Float]
      # When each user finished, by number.
      attr_reader :finishes #: Hash[Integer, Float]
      attr_accessor :idle_seconds #: Float

      # @rbs @starts: Array[Float]
      # @rbs @ends: Array[Float]
      # @rbs @under_way: Float

      #: (Integer) -> void
      def initialize(count)
        @durations = Array.new(count, 0.0)
        @starts = Array.new(count, 0.0)
        @ends = Array.new(count, 0.0)
        @finishes = {}
        @under_way = 0.0
        @idle_seconds = 0.0
      end

      #: (Integer, Integer, Float, Float, Float) -> void
      def record(index, user, from, to, duration)
        @starts[index] = from
        @ends[index] = to
        @durations[index] = duration
        @under_way = to unless finishes.key?(user)
        finishes[user] = to
      end

      #: () -> Float
      def seconds = finishes.values.max.to_f

      # The actions done, and the seconds, while the load was full: from when every user had had one reply until the first
      # ran out of work. An action under way at either end counts in part, so that the ends cancel.
      # `threads` are those of the server, if the users queue for them.
      #: (?threads: Integer?) -> [Float, Float]
      def steady(threads: nil)
        return saturated([threads, finishes.size].min) if threads

        draining = finishes.values.min.to_f
        return [durations.size.to_f, seconds] if draining - @under_way < seconds * LEAST_STEADY_SHARE

        [done_by(draining) - done_by(@under_way), draining - @under_way]
      end

      # Whether users spent much of their time away from the server.
      #: () -> bool
      def thinking? = durations.sum(0.0) < 0.5 * (@ends.sum(0.0) - @starts.sum(0.0))

      private

      # Until fewer users are left than threads. Each other thread is then halfway through an action, on average.
      #: (Integer) -> [Float, Float]
      def saturated(threads)
        draining = finishes.values.max(threads).fetch(-1)
        [@ends.count { |time| time <= draining } + (threads - 1) / 2.0, draining]
      end

      #: (Float) -> Float
      def done_by(time)
        @ends.each_index.sum(0.0) { |index| ((time - @starts.fetch(index)) / (@ends.fetch(index) - @starts.fetch(index))).clamp(0.0, 1.0) }
      end
    end
  end
end
