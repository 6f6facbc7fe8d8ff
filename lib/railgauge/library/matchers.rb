# frozen_string_literal: true

module Railgauge
  module Library
    # Performance tests for RSpec. `require "railgauge/rspec"` adds them to every example.
    module Matchers
      # With no limits, the block is held to the budget that was recorded under the example's description.
      #: (?String?, **Integer) -> BudgetMatcher
      def keep_budget(label = nil, **limits)
        BudgetMatcher.new(BudgetCheck.new(RSpec.current_example.full_description, label:, limits:))
      end
    end
  end
end
