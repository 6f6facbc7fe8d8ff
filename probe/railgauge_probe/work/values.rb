# frozen_string_literal: true

module RailgaugeProbe
  module Work
    # Keeps the value of a script's latest iteration.
    module Values
      LATEST = []

      # Stands before Iterations.
      module Keeping
        def loop_of(statement, block = nil)
          super("::RailgaugeProbe::Work::Values::LATEST[0] = begin; #{statement}\nend", block)
        end
      end

      # As text, or nil if there has been no iteration since. A string is its own text, and all else is JSON.
      def self.take
        return if LATEST.empty?

        value = LATEST.pop
        (String === value) ? Content.bytes_of(value) : Record.json(Content.of(value))
      end
    end
  end
end
