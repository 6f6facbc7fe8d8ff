# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # What one program did over some turns.
      class Tally
        # Seconds of each action.
        attr_reader :durations #: Array[Float]
        # CPU spent after replying, while all others waited.
        attr_accessor :deferred_seconds #: Float
        # CPU spent while it was another's turn.
        attr_accessor :intruding_seconds #: Float
        # Turns after which it would not go idle.
        attr_accessor :restless_turns #: Integer
        # Nil unless the load was concurrent.
        attr_reader :load #: LoadTotals?
        # By number, the seconds that each user took over its shares of that load.
        attr_reader :user_seconds #: Hash[Integer, Float]
        # The requests in a turn, if that load came in short turns and not in slices.
        attr_accessor :turn_requests #: Integer?
        attr_reader :throttling #: Throttling
        attr_reader :job_throttling #: Throttling

        # @rbs @ramp: Array[Integer] -- the indexes of the actions that met less than the full load

        #: () -> void
        def initialize
          @ramp = []
          @durations = []
          @deferred_seconds = 0.0
          @intruding_seconds = 0.0
          @restless_turns = 0
          @load = nil
          @user_seconds = {}
          @throttling = Throttling.new
          @job_throttling = Throttling.new(Trial::JOB_THROTTLED_SHARE)
        end

        #: () -> Float
        def wall_seconds = load&.seconds || durations.sum(0.0)

        #: () -> Latencies
        def latencies = Latencies.new(durations, ramp: @ramp, true_mean: load&.action_seconds)

        # Of the durations, by metric.
        #: () -> Hash[String, Float]
        def percentiles = Stats::Descriptive.at_each(durations.sort, Metric::SPREAD)

        #: () -> Hash[String, Float]
        def diagnostics
          {
            "deferred_seconds" => deferred_seconds,
            "intruding_seconds" => intruding_seconds,
            "restless_turns" => restless_turns.to_f
          }
        end

        #: () -> Hash[String, Float]
        def throttled_shares = throttling.diagnostics.merge(job_throttling.diagnostics)

        # At a rate there is no ramp.
        #: (Traffic::Slice, rate: Float?, threads: Integer?) -> void
        def add_slice(slice, rate:, threads:)
          @ramp.concat(slice.ramp.map { |index| durations.size + index }) unless rate
          durations.concat(slice.durations)
          @load = LoadTotals.of(slice, rate:, threads:) + load
          user_seconds.merge!(slice.finishes) { |_user, so_far, more| so_far + more }
        end

        #: (Tally) -> void
        def add(other)
          durations.concat(other.durations)
          self.deferred_seconds += other.deferred_seconds
          self.intruding_seconds += other.intruding_seconds
          self.restless_turns += other.restless_turns
          more_load = other.load
          @load = more_load + load if more_load
        end
      end
    end
  end
end
