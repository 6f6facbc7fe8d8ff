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
      def all = [client_saturated, uneven_connections, rate_not_met].compact

      private

      #: () -> Caveat?
      def client_saturated
        busy_share = means_by_variant { |trial| trial.diagnostics["client_busy_share"] }.values.max
        return unless busy_share && busy_share > MOST_CLIENT_BUSY

        message = "The client was busy #{(busy_share * 100).round}% of the time on #{@workload.name}, " \
          "so it may have set the pace, and hidden a difference between the servers."
        caveat("client_saturated", message)
      end

      #: () -> Caveat?
      def uneven_connections
        count = @trials.count { |trial| trial.diagnostics.fetch("connection_imbalance", 1.0) > MOST_IMBALANCE }
        return if count.zero?

        message = "In #{count} of #{@trials.size} trials of #{@workload.name}, one worker held far more than " \
          "its share of the connections, which can lower throughput and widens the intervals. " \
          "More `users`, or `keep_alive: false`, spreads them."
        caveat("uneven_connections", message)
      end

      #: () -> Caveat?
      def rate_not_met
        rate = @workload.rate
        return unless rate

        throughputs = means_by_variant { |trial| trial.readings["throughput"] }
        behind = throughputs.select { |_, served| served < rate * LEAST_RATE_MET }
        return if behind.empty?

        shortfalls = behind.map { |variant, served| "#{variant} served #{served.round(1)}" }.join(" and ")
        message = "#{shortfalls} of the #{format("%g", rate)} actions a second asked of #{@workload.name}, " \
          "so latency shows a growing queue, and depends on the length of a slice. Lower `rate`, or add `users`."
        caveat("rate_not_met", message)
      end

      # Of the variants that have that reading.
      #: () { (Trial) -> Float? } -> Hash[String, Float]
      def means_by_variant(&reading)
        readings = @trials.group_by(&:variant).transform_values { |trials| trials.filter_map(&reading) }
        present = readings.reject { |_, values| values.empty? }
        present.transform_values { |values| Stats::Descriptive.mean(values) }
      end

      #: (String, String) -> Caveat
      def caveat(code, message) = Caveat.new(code:, message:, workload: @workload.name)
    end
  end
end
