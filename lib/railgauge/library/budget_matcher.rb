# frozen_string_literal: true

module Railgauge
  module Library
    # The RSpec matcher behind `expect { ... }.to keep_budget`.
    class BudgetMatcher
      attr_reader :failure_message #: String?

      # @rbs @check: BudgetCheck

      #: (BudgetCheck) -> void
      def initialize(check)
        @check = check
      end

      #: (^() -> void) -> bool
      def matches?(block)
        @failure_message = @check.failure { block.call }
        @failure_message.nil?
      end

      #: (^() -> void) -> bot
      def does_not_match?(_block) = raise(ArgumentError, "keep_budget cannot be negated")

      #: () -> String
      def description = "keep its budget"

      #: () -> bool
      def supports_block_expectations? = true

      #: () -> bool
      def supports_value_expectations? = false
    end
  end
end
