# frozen_string_literal: true

module RailgaugeProbe
  module Database
    # Books the queries that Rails does not tell of to the action that made them.
    module Ledger
      # Take one as a call starts.
      def self.mark
        Timeline.mark
      end

      # The seconds may be fewer than have passed since the mark, if the call ran a block of the program's.
      def self.book(seconds, queries, mark)
        totals = Spending.current
        return unless totals

        totals.db_time += seconds
        totals.queries += queries
        return unless mark

        earliest = Timeline.mark - seconds
        Timeline.book(:in_database, (mark > earliest) ? mark : earliest)
      end
    end
  end
end
