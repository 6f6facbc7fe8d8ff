# frozen_string_literal: true

module RailgaugeProbe
  module Outside
    # Books the calls on one connection, and the waiting for them, to the action that is under way.
    class Stopwatch
      # For a Ruby that the program has started, which has the guards and nothing that measures.
      module Absent
        %w[restart restart_for_new_action book count].each { |name| define_singleton_method(name) { nil } }
      end

      def self.start
        defined?(RailgaugeProbe::Spending) ? new.tap(&:restart) : Absent
      end

      # What has passed since the last booking was no waiting.
      def restart
        @since = Clock.now
        @mark = Timeline.mark
        @totals = Spending.current
      end

      # A connection may be opened long before its first call, as in a boot.
      def restart_for_new_action
        restart unless @totals.equal?(Spending.current)
      end

      def book
        totals = Spending.current
        totals.outside_time += Clock.now - @since if totals
        Timeline.book(:in_outside, @mark)
        restart
      end

      def count
        totals = Spending.current
        totals.outside_calls += 1 if totals
      end
    end
  end
end
