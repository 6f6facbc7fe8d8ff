# frozen_string_literal: true

require "test_helper"

module Railgauge
  class SelectionTest < Test
    # For an app in which one page works only after the write, and another only before it.
    class OnChangingApp < Onboarding::Trying::Selection
      def initialize = @written = false

      def outcome_of(draft)
        @written ||= draft.name == "write"
        if draft.name == (@written ? "before" : "after")
          draft.with(problem: "got 500")
        else
          draft
        end
      end
    end

    def test_an_accounts_page_must_work_before_the_writes_and_after_them
      session = Onboarding::Draft.new(name: "member", lines: [])
      drafts = %w[write after before always].map do |name|
        Onboarding::Draft.new(name:, session:, lines: ["user.#{(name == "write") ? "post" : "get"} '/'"])
      end

      outcomes = OnChangingApp.new.call(drafts).map { |draft| [draft.name, draft.problem] }
      assert_equal [["write", nil], ["after", "got 500"], ["before", "got 500"], ["always", nil]], outcomes
    end
  end
end
