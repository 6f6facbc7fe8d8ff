# frozen_string_literal: true

module Railgauge
  module Analysis
    # The caveats that only concurrent load can earn, from the diagnostics of a workload's trials.
    class LoadCaveats
      # Beyond this share of its time, replies wait for the client to read them.
      MOST_CLIENT_BUSY = 0.7 #: Float
      # The busiest worker's connections over an even share.
      MOST_IMBALANCE = 1.4 #: Float
      LEAST_RATE_MET = 0.95 #: Float

      # @rbs @workload: Workload
      # @rbs @trials: Array[Trial]

      #: (Run, Workload) -> void
      def initialize(run, workload)
        @workload = workload
        @trials = run.rounds_of(workload.name).flat_map(&:trials)
      end

      #: () -> Array[Caveat]
      def all
        {"client_saturated" => saturated, "uneven_connections" => uneven, "rate_not_met" => behind}.compact
          .map { |code, message| Caveat.new(code:, message:, workload: @workload.name) }
      end

      private

      # Each variant's mean.
      #: () { (Trial) -> Float? } -> Hash[String, Float]
      def means(&reading)
        @trials.group_by(&:variant).transform_values { |trials| trials.filter_map(&reading) }.reject { |_, values| values.empty? }
          .transform_values { |values| Stats::Descriptive.mean(values) }
      end

      #: () -> String?
      def saturated
        busy = means { |trial| trial.diagnostics["client_busy_share"] }.values.max
        return unless busy && busy > MOST_CLIENT_BUSY

        "The client was busy #{(busy * 100).round}% of the time on #{@workload.name}, so it may have set the pace, and hidden a difference between the servers."
      end

      #: () -> String?
      def uneven
        count = @trials.count { |trial| trial.diagnostics.fetch("connection_imbalance", 1.0) > MOST_IMBALANCE }
        return if count.zero?

        "In #{count} of #{@trials.size} trials of #{@workload.name}, one worker held far more than its share of the connections, which can lower " \
          "throughput and widens the intervals. More `users`, or `keep_alive: false`, spreads them."
      end

      #: () -> String?
      def behind
        rate = @workload.rate or return
        slow = means { |trial| trial.readings["throughput"] }.select { |_, served| served < rate * LEAST_RATE_MET }
        return if slow.empty?

        "#{slow.map { |variant, served| "#{variant} served #{served.round(1)}" }.join(" and ")} of the #{format("%g", rate)} actions a second asked of " \
          "#{@workload.name}, so latency shows a growing queue, and depends on the length of a slice. Lower `rate`, or add `users`."
      end
    end
  end
end
