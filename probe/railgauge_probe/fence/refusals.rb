# frozen_string_literal: true

module RailgaugeProbe
  module Fence
    # Tells the controller what the program was kept from, once for each target.
    module Refusals
      MOST = 50
      ANNOUNCED = {}

      # The kind is "write" or "connect". The block gives more fields, such as the `program` or the app's `line`.
      def self.announce(kind, target)
        return if ANNOUNCED.key?(target) || ANNOUNCED.size >= MOST

        ANNOUNCED[target] = true
        Record.announce("refused", yield.merge("kind" => kind, "target" => target))
      end
    end
  end
end
