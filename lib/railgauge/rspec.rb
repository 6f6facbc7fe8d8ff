# frozen_string_literal: true

require "rspec/core"
require_relative "../railgauge"

module Railgauge
  module Library
    # Performance tests for RSpec.
    module Matchers
      # With no limits, the block is held to the budget that was recorded under the example's description.
      #: (?String?, **Integer) -> BudgetMatcher
      def keep_budget(label = nil, **limits) = BudgetMatcher.new([RSpec.current_example.full_description, label].compact.join(" "), limits)
    end
  end
end

RSpec.configuration.include(Railgauge::Library::Matchers)
