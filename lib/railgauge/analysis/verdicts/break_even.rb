# frozen_string_literal: true

module Railgauge
  module Analysis
    module Verdicts
      # The round trip to the database at which a change in queries would give time another verdict.
      class BreakEven < Value
        # For each action. Less than this is no change in the program's queries.
        LEAST_QUERIES = 0.5 #: Float
        # A database further away than this, and than twice the workload's own, is too rare to warn of.
        LONGEST_ROUND_TRIP = 0.005 #: Float

        attr_reader :queries #: Comparison
        # The workload's `database_latency`, at which the trials ran.
        attr_reader :latency_seconds #: Float
        # The `database_latency` at which the verdict turns.
        attr_reader :seconds #: Float
        # That of time beyond it: "better" or "worse".
        attr_reader :verdict #: String

        # From the comparisons of one variant, with one action at a time. `margin` is that of time.
        # Nil if no round trip would turn it.
        #: (Array[Comparison], latency_seconds: Float, margin: Float) -> BreakEven?
        def self.of(comparisons, latency_seconds:, margin:)
          time = comparisons.find { |comparison| comparison.metric == "time" }
          queries = comparisons.find { |comparison| comparison.metric == "queries" }
          return unless time&.answered? && queries&.changed?
          return if queries.difference.abs < LEAST_QUERIES

          turning_ratios(time, margin).filter_map do |verdict, ratio|
            seconds = round_trip(time, queries, ratio:, latency_seconds:)
            new(queries:, latency_seconds:, seconds:, verdict:) if seconds
          end.first
        end

        # By the verdict that lies beyond each, the graver first. A gain or a loss turns where nothing is left of it.
        #: (Comparison, Float) -> Hash[String, Float]
        def self.turning_ratios(time, margin)
          return {"worse" => 1 + margin, "better" => 1 / (1 + margin)} unless time.changed?

          time.worse? ? {"better" => 1.0} : {"worse" => 1.0}
        end

        # At which the variant would take `ratio` times the baseline's time. Nil unless that is surely above zero.
        #: (Comparison, Comparison, ratio: Float, latency_seconds: Float) -> Float?
        def self.round_trip(time, queries, ratio:, latency_seconds:)
          extra_queries = queries.variant_value - ratio * queries.baseline_value
          return unless (extra_queries * queries.difference).positive?

          allowed = (ratio - 1) * time.baseline_value
          changes = [time.difference, time.difference_low, time.difference_high].compact
          round_trips = changes.map { |change| latency_seconds + (allowed - change) / extra_queries }
          round_trips.first if round_trips.all?(&:positive?)
        end

        private_class_method :turning_ratios, :round_trip

        # Whether the other verdict lies at longer round trips, or at shorter ones.
        #: () -> String
        def side = (seconds > latency_seconds) ? "over" : "under"

        #: () -> bool
        def within_reach? = seconds <= [LONGEST_ROUND_TRIP, 2 * latency_seconds].max
      end
    end
  end
end
