# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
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
        # Totals over slices of concurrent load: `seconds`, the client's `idle_seconds`, `steady_actions` and `steady_seconds`.
        attr_reader :load #: Hash[Symbol, Float]
        # By number, the seconds that each user took over its shares of those slices.
        attr_reader :user_seconds #: Hash[Integer, Float]

        #: () -> void
        def initialize
          @durations = []
          @deferred_seconds = 0.0
          @intruding_seconds = 0.0
          @restless_turns = 0
          @load = {}
          @user_seconds = {}
        end

        #: () -> Float
        def wall_seconds = load[:seconds] || durations.sum(0.0)

        #: () -> Hash[String, Float]
        def diagnostics = {"deferred_seconds" => deferred_seconds, "intruding_seconds" => intruding_seconds, "restless_turns" => restless_turns.to_f}

        # A server that keeps up with a rate has served the last action before the slice's time is over.
        #: (Traffic::Slice, rate: Float?, threads: Integer?) -> void
        def add_slice(slice, rate:, threads:)
          count = slice.durations.size
          steady_actions, steady_seconds = rate ? [count.to_f, [slice.seconds - slice.durations.min.to_f, count / rate].max.to_f] : slice.steady(threads:)
          durations.concat(slice.durations)
          sum(load, {seconds: slice.seconds, idle_seconds: slice.idle_seconds, steady_actions:, steady_seconds:})
          sum(user_seconds, slice.finishes)
        end

        #: (Tally) -> void
        def add(other)
          durations.concat(other.durations)
          self.deferred_seconds += other.deferred_seconds
          self.intruding_seconds += other.intruding_seconds
          self.restless_turns += other.restless_turns
          sum(load, other.load)
        end

        private

        #: (Hash[untyped, Float], Hash[untyped, Float]) -> void
        def sum(totals, more) = totals.merge!(more) { |_, one, other| one + other }
      end
    end
  end
end
