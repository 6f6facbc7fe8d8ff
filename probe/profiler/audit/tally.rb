# frozen_string_literal: true

module RailgaugeProbe
  module Audit
    # The totals of each of many things, by the fields that tell them apart.
    class Tally
      MOST = 10_000
      Totals = Struct.new(:times, :requests, :last_request, :seconds, :longest, :rows, :used)

      def initialize
        @totals = {}
      end

      # Gives its totals, or nil if there is no room.
      def add(fields, seconds:, rows: 0)
        return if @totals.size >= MOST && !@totals.key?(fields)

        totals = (@totals[fields] ||= Totals.new(0, 0, nil, 0.0, 0.0, 0, false))
        totals.times += 1
        totals.requests += 1 unless totals.last_request == Session.actions
        totals.last_request = Session.actions
        totals.seconds += seconds
        totals.longest = seconds if seconds > totals.longest
        totals.rows += rows
        totals
      end

      def to_a
        @totals.map { |fields, totals| fields.merge(totals.to_h) }
      end
    end
  end
end
