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

        # `threads` are the server's, if the users queue for them.
        #: (Traffic::Slice, rate: Float?, threads: Integer?) -> LoadTotals
        def self.of(slice, rate:, threads:)
          steady_actions, steady_seconds = rate ? steady_at_rate(slice, rate) : slice.steady(threads:)
          new(seconds: slice.seconds, idle_seconds: slice.idle_seconds, steady_actions:, steady_seconds:)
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

          LoadTotals.new(
            seconds: seconds + other.seconds,
            idle_seconds: idle_seconds + other.idle_seconds,
            steady_actions: steady_actions + other.steady_actions,
            steady_seconds: steady_seconds + other.steady_seconds
          )
        end

        # Actions a second.
        #: () -> Float
        def throughput = steady_actions / steady_seconds

        #: () -> Float
        def client_busy_share = (seconds - idle_seconds) / seconds
      end
    end
  end
end
