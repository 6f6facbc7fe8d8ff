# frozen_string_literal: true

module Railgauge
  module Library
    # Performance tests for Minitest, and so for Rails' own tests.
    # `require "railgauge/minitest"` adds them to every test.
    # @rbs module-self _Test
    module Assertions
      # @rbs!
      #   interface _Test
      #     def name: () -> String
      #     def class: () -> Class
      #     def assert: (bool, String?) -> bool
      #   end

      # With no limits, the block is held to the budget that was recorded under its label.
      #: (?String?, **Integer) { () -> void } -> bool
      def assert_budget(label = nil, **limits, &block)
        test_name = "#{self.class.name}##{name}"
        failure = BudgetCheck.new(test_name, label:, limits:).failure(&block)
        assert(failure.nil?, failure)
      end

      # Prints what the block costs, and asserts nothing.
      #: (?String?, ?runs: Integer?) { () -> void } -> Measurement
      def benchmark_block(label = nil, runs: nil, &block) = Railgauge.measure(label || name, runs:, &block)
    end
  end
end
