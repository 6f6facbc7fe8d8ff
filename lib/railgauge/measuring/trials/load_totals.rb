# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # Totals over slices of concurrent load.
      class LoadTotals < Value
        attr_reader :seconds #: Float
        # Those in which the client had nothing to do.
        attr_reader :idle_seconds #: Float
        # What was done while the load was full, and how long it was so.
        attr_reader :steady_actions #: Float
        attr_reader :steady_seconds #: Float
        # How long the users waited for replies in that time, all together. Nil unless they played without a pause.
        attr_reader :waited_seconds #: Float?

        # `threads` are the server's, if the users queue for them.
        #: (Traffic::Slice, rate: Float?, threads: Integer?) -> LoadTotals
        def self.of(slice, rate:, threads:)
          steady_actions, steady_seconds = rate ? steady_at_rate(slice, rate) : slice.steady(threads:)
          waited_seconds = slice.actions_in_flight * steady_seconds unless rate || slice.thinking?
          idle_seconds = slice.idle_seconds
          new(seconds: slice.seconds, idle_seconds:, steady_actions:, steady_seconds:, waited_seconds:)
        end

        # A server that keeps up with a rate has served the last action before the slice's time is over.
        #: (Traffic::Slice, Float) -> [Float, Float]
        def self.steady_at_rate(slice, rate)
          actions = slice.durations.size.to_f
          taken_seconds = slice.seconds - slice.durations.min.to_f
          [actions, [taken_seconds, actions / rate].max.to_f]
        end
        private_class_method :steady_at_rate

        #: (LoadTotals?) -> LoadTotals
        def +(other)
          return self unless other

          waits = [waited_seconds, other.waited_seconds].compact
          LoadTotals.new(
            waited_seconds: (waits.sum(0.0) if waits.size == 2),
            seconds: seconds + other.seconds,
            idle_seconds: idle_seconds + other.idle_seconds,
            steady_actions: steady_actions + other.steady_actions,
            steady_seconds: steady_seconds + other.steady_seconds
          )
        end

        # Actions a second.
        #: () -> Float
        def throughput = steady_actions / steady_seconds

        # The mean latency under full load, by Little's law. It holds in whatever order users are served.
        #: () -> Float?
        def action_seconds = waited_seconds&.fdiv(steady_actions)

        # In short turns the client also waits while a server wakes, which is no part of the seconds.
        #: () -> Float
        def client_busy_share = [(seconds - idle_seconds) / seconds, 0.0].max.to_f
      end
    end
  end
end
