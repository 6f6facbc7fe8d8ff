# frozen_string_literal: true

module Railgauge
  module Profiles
    module Recorded
      # One level of a recorded stack. Nodes are numbered from 1, each after its parent; the root is node 0.
      class StackNode < Value
        attr_reader :parent #: Integer
        # Its place among the output's frames.
        attr_reader :frame #: Integer
        # The line that the frame was running.
        attr_reader :line #: Integer

        #: ([Integer, Integer, Integer]) -> StackNode
        def self.from_row(row)
          parent, frame, line = row
          new(parent:, frame:, line:)
        end
      end
    end
  end
end
