# frozen_string_literal: true

module Railgauge
  module Measuring
    module Turns
      # Gives all programs the same work at once, as far as there are cores. That is for work that is not timed.
      # @rbs generic P < _Program
      # @rbs inherits TurnScheduler[P]
      class Together < TurnScheduler
        private

        # @rbs override
        def each_turn(_kind_of_work, indexes, &turn) = System::SideBySide.each(indexes, &turn)
      end
    end
  end
end
