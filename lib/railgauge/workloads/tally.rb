# frozen_string_literal: true

module Railgauge
  module Workloads
    # What one server did over some turns.
    class Tally
      # Seconds of each action.
      attr_reader :durations #: Array[Float]
      # CPU spent after replying, while all others waited.
      attr_accessor :deferred_seconds #: Float
      # CPU spent while it was another's turn.
      attr_accessor :intruding_seconds #: Float
      # Turns after which it would not go idle.
      attr_accessor :restless_turns #: Integer

      #: () -> void
      def initialize
        @durations = []
        @deferred_seconds = 0.0
        @intruding_seconds = 0.0
        @restless_turns = 0
      end

      #: () -> Float
      def seconds = durations.sum(0.0)

      #: (Tally) -> void
      def add(other)
        durations.concat(other.durations)
        self.deferred_seconds += other.deferred_seconds
        self.intruding_seconds += other.intruding_seconds
        self.restless_turns += other.restless_turns
      end
    end
  end
end
