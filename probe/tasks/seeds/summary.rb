# frozen_string_literal: true

module RailgaugeProbe
  module Seeds
    # What was made and what could not be, for the controller to tell.
    class Summary
      def initialize
        @sources = []
        @rows = Hash.new(0)
        @problems = {}
      end

      def used(source)
        @sources |= [source]
      end

      def made(table, count, source)
        return if count.zero?

        used(source)
        @rows[table] += count
      end

      # The subject is a table, a file or a step.
      def problem(subject, cause)
        @problems[subject] ||= cause
      end

      def report
        {"sources" => @sources, "rows" => @rows, "problems" => @problems}
      end
    end
  end
end
