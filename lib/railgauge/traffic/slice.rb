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
      # Zero where it was not read.
      attr_accessor :server_cpu_seconds #: Float

      # @rbs @starts: Array[Float]
      # @rbs @ends: Array[Float]
      # @rbs @firsts: Array[Integer] -- the index of each user's first action
      # @rbs @full_load_from: Float

      #: (Integer) -> void
      def initialize(count)
        @durations = Array.new(count, 0.0)
        @starts = Array.new(count, 0.0)
        @ends = Array.new(count, 0.0)
        @finishes = {}
        @firsts = []
        @full_load_from = 0.0
        @idle_seconds = 0.0
        @server_cpu_seconds = 0.0
      end

      # Actions must be recorded in the order in which they end. `seconds` is the time that the action is charged.
      #: (Integer, user: Integer, from: Float, to: Float, seconds: Float) -> void
      def record(index, user:, from:, to:, seconds:)
        @starts[index] = from
        @ends[index] = to
        @durations[index] = seconds
        unless finishes.key?(user)
          @firsts << index
          @full_load_from = to
        end
        finishes[user] = to
      end

      #: () -> Float
      def seconds = finishes.values.max.to_f

      # The actions done, and the seconds, while the load was full.
      # `threads` are those of the server, if the users queue for them.
      #: (?threads: Integer?) -> [Float, Float]
      def steady(threads: nil)
        threads ? while_threads_busy([threads, finishes.size].min) : while_users_busy
      end

      # The indexes of the actions that met a queue still building: each user's first. One that took longer than all
      # later ones is not among them. Where users are served out of turn, as by a Mutex, those are the long waits.
      #: () -> Array[Integer]
      def ramp
        longest_later = (durations.each_index.to_a - @firsts).map { |index| durations.fetch(index) }.max.to_f
        @firsts.select { |index| durations.fetch(index) <= longest_later }
      end

      # How many actions wait for a reply at once under full load. Every user has one, except while it is away.
      #: () -> Float
      def actions_in_flight = finishes.size * durations.sum(0.0) / seconds_in_actions

      # Whether users spent much of their time away from the server.
      #: () -> bool
      def thinking? = durations.sum(0.0) < 0.5 * seconds_in_actions

      private

      #: () -> Float
      def seconds_in_actions = @ends.sum(0.0) - @starts.sum(0.0)

      # From when every user had had one reply until the first ran out of work.
      #: () -> [Float, Float]
      def while_users_busy
        draining_from = finishes.values.min.to_f
        steady_seconds = draining_from - @full_load_from
        return [durations.size.to_f, seconds] if steady_seconds < seconds * LEAST_STEADY_SHARE

        steady_actions = actions_done_by(draining_from) - actions_done_by(@full_load_from)
        [steady_actions, steady_seconds]
      end

      # All actions count, since those that end last are the slow ones. A full load would have kept every thread at work
      # until they did, but could not have taken less time than the server's cores needed.
      #: (Integer) -> [Float, Float]
      def while_threads_busy(threads)
        thread_seconds = Stats::Descriptive.mean(finishes.values.max(threads))
        busy_cores = [(server_cpu_seconds / seconds).round, 1].max
        core_seconds = [server_cpu_seconds / busy_cores, seconds].min.to_f
        [durations.size.to_f, [thread_seconds, core_seconds].max.to_f]
      end

      # An action under way counts in part, so that the two ends of the steady part cancel.
      #: (Float) -> Float
      def actions_done_by(time)
        @ends.each_index.sum(0.0) do |index|
          start = @starts.fetch(index)
          share_done = (time - start) / (@ends.fetch(index) - start)
          share_done.clamp(0.0, 1.0)
        end
      end
    end
  end
end
