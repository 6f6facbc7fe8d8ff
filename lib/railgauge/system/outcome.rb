# frozen_string_literal: true

module Railgauge
  module System
    # How a command ended, and what it printed on both streams.
    class Outcome < Value
      attr_reader :success #: bool
      attr_reader :output #: String

      #: (?Integer) -> String
      def tail(lines = 15) = output.lines.last(lines).join.rstrip
    end
  end
end
