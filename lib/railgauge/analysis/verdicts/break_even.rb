# frozen_string_literal: true

module Railgauge
  module Analysis
    module Verdicts
      # The round trip to the database at which a change in time and an opposite change in queries cancel.
      class BreakEven < Value
        # For each action. Less than this is no change in the program's queries.
        LEAST_QUERIES = 0.5 #: Float
        # A database further away than this is too rare to warn of.
        LONGEST_ROUND_TRIP = 0.005 #: Float

        attr_reader :queries #: Comparison
        # Added to each query as it was measured.
        attr_reader :seconds #: Float

        # From the comparisons of one variant, with one action at a time. Nil if they do not pull apart.
        #: (Array[Comparison]) -> BreakEven?
        def self.of(comparisons)
          time = comparisons.find { |comparison| comparison.metric == "time" }
          queries = comparisons.find { |comparison| comparison.metric == "queries" }
          return unless time&.changed? && queries&.changed?
          return if queries.difference.abs < LEAST_QUERIES

          seconds = -time.difference / queries.difference
          new(queries:, seconds:) if seconds.positive?
        end

        #: () -> bool
        def within_reach? = seconds <= LONGEST_ROUND_TRIP

        #: () -> bool
        def more_queries? = queries.difference.positive?
      end
    end
  end
end
