# frozen_string_literal: true

module Railgauge
  module Analysis
    # The caveats that only concurrent load can earn, from the diagnostics of a workload's trials. Each undermines the
    # verdicts that it could change.
    class LoadCaveats
      # Beyond this share of its time, replies wait for the client to read them.
      MOST_CLIENT_BUSY = 0.7 #: Float
      # Beyond this, the server waits for the client.
      CLIENT_SETS_PACE = 0.9 #: Float
      # The busiest worker's connections over an even share.
      MOST_IMBALANCE = 1.4 #: Float
      # Variants whose imbalances are nearer than this were held back alike.
      LIKE_IMBALANCE = 1.2 #: Float
      LEAST_RATE_MET = 0.95 #: Float
      TAIL_METRICS = Metric::PERCENTILES.keys.freeze #: Array[String]
      SPEED_METRICS = ["throughput", "time", *TAIL_METRICS].freeze #: Array[String]

      # @rbs @run: Run
      # @rbs @workload: Workload
      # @rbs @primary: Array[Comparison]
      # @rbs @trials: Array[Trial]

      #: (Run, Workload, primary: Array[Comparison]) -> void
      def initialize(run, workload, primary:)
        @run = run
        @workload = workload
        @primary = primary
        @trials = run.rounds_of(workload.name).flat_map(&:trials)
      end

      #: () -> Array[Caveat]
      def all = client_saturated + uneven_connections + rate_not_met

      # The pilot's caveats, with their weight now that there are figures.
      #: (Array[Caveat]) -> Array[Caveat]
      def weigh(stored)
        weighed = stored.map { |caveat| (caveat.code == "keep_alive_tail") ? keep_alive_tail(caveat) : caveat }
        Load::Untried.new(@run, @workload.name, primary: @primary).weigh(weighed)
      end

      private

      # A client that sets the pace makes servers look alike. It can shrink a gain, but not make one.
      #: () -> Array[Caveat]
      def client_saturated
        shares = means_by_variant { |trial| trial.diagnostics["client_busy_share"] }
        busy_share = shares.values.max
        return [] unless busy_share && busy_share > MOST_CLIENT_BUSY

        busy = "client was busy #{(busy_share * 100).round}% of the time"
        message = "The #{busy} on #{@workload.name}, so it may have set the pace, and hidden a difference between " \
          "the servers. Use `mode: latency`, or a scenario that does less between its requests."
        doubted = speeds.select do |speed|
          !speed.changed? && sides_of(speed, shares).any? { |share| share > CLIENT_SETS_PACE }
        end
        caveats("client_saturated", message, doubted, clause: "the #{busy}")
      end

      #: () -> Array[Caveat]
      def uneven_connections
        count = @trials.count { |trial| trial.diagnostics.fetch("connection_imbalance", 1.0) > MOST_IMBALANCE }
        return [] if count.zero?

        message = "In #{count} of #{@trials.size} trials of #{@workload.name}, one worker held far more than " \
          "its share of the connections, which can lower throughput and widens the intervals. " \
          "More `users`, or `keep_alive: false`, spreads them."
        imbalances = means_by_variant { |trial| trial.diagnostics.fetch("connection_imbalance", 1.0) }
        doubted = speeds.select { |speed| within_imbalance?(speed, sides_of(speed, imbalances)) }
        caveats("uneven_connections", message, doubted, clause: "one side's workers shared the connections unevenly")
      end

      # A worker with twice its share can at most halve the throughput.
      #: (Comparison, Array[Float]) -> bool
      def within_imbalance?(speed, imbalances)
        handicap = imbalances.max.to_f / imbalances.min.to_f
        ratio = speed.ratio.to_f
        handicap > LIKE_IMBALANCE && ratio.between?(1 / handicap, handicap)
      end

      # A variant that keeps up is better than a baseline that does not, whatever the size of that queue.
      #: () -> Array[Caveat]
      def rate_not_met
        rate = @workload.rate
        return [] unless rate

        throughputs = means_by_variant { |trial| trial.readings["throughput"] }
        behind = throughputs.select { |_, served| served < rate * LEAST_RATE_MET }
        return [] if behind.empty?

        served = behind.map { |variant, throughput| "#{variant} served #{throughput.round(1)}" }.join(" and ")
        shortfall = "#{served} of the #{format("%g", rate)} actions a second"
        message = "#{shortfall} asked of #{@workload.name}, " \
          "so latency shows a growing queue, and depends on the length of a slice. Lower `rate`, or add `users`."
        touched = speeds.select { |speed| sides_of(speed, behind).any? }
        doubted = touched.select { |speed| behind.key?(speed.variant) || !speed.changed? }
        caveats("rate_not_met", message, doubted, clause: "#{shortfall} asked", touched:)
      end

      # It moves time from the middle of the distribution to its tail, and leaves the mean and the throughput.
      #: (Caveat) -> Caveat
      def keep_alive_tail(caveat)
        return caveat unless @run.experiment.primary_of(@workload.name).intersect?(TAIL_METRICS)

        caveat.with(undermines: true, clause: "Puma before 7 serves kept connections out of turn, which sets the tail")
      end

      # The primary comparisons that the load bears on.
      #: () -> Array[Comparison]
      def speeds = @primary.select { |comparison| SPEED_METRICS.include?(comparison.metric) }

      #: (Comparison, Hash[String, Float]) -> Array[Float]
      def sides_of(comparison, by_variant) = by_variant.slice(comparison.baseline, comparison.variant).values

      # Of the variants that have that reading.
      #: () { (Trial) -> Float? } -> Hash[String, Float]
      def means_by_variant(&reading)
        readings = @trials.group_by(&:variant).transform_values { |trials| trials.filter_map(&reading) }
        present = readings.reject { |_, values| values.empty? }
        present.transform_values { |values| Stats::Descriptive.mean(values) }
      end

      # One for each variant whose first sentence must carry the clause, or else one for the whole workload.
      #: (String, String, Array[Comparison], clause: String, ?touched: Array[Comparison]) -> Array[Caveat]
      def caveats(code, message, doubted, clause:, touched: doubted)
        caveat = Caveat.new(code:, message:, workload: @workload.name)
        return [caveat] if touched.empty?

        undermined = doubted.map(&:variant)
        touched.map(&:variant).uniq.map do |variant|
          caveat.with(variant:, clause:, undermines: undermined.include?(variant))
        end
      end
    end
  end
end
