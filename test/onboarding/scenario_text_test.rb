# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ScenarioTextTest < Test
    class FakeSource < Onboarding::Source
      attr_reader :sign_in, :actions

      def initialize(sign_in, actions)
        super()
        @sign_in = sign_in
        @actions = actions
      end
    end

    def test_each_part_comes_from_the_first_source_that_has_it
      sources = [FakeSource.new(nil, []), FakeSource.new(nil, [draft("a")]), FakeSource.new(["knock"], [draft("b")])]
      scenario = Onboarding::ScenarioText.proposed(sign_in_from: sources, actions_from: sources)
      assert_equal ["knock"], scenario.sign_in
      assert_equal ["a"], scenario.actions.map(&:name)
    end

    def test_a_source_may_give_its_actions_any_names
      source = FakeSource.new(nil, ["/", "GET /Posts/", "get posts", "7"].map { |name| draft(name) })
      scenario = Onboarding::ScenarioText.proposed(sign_in_from: [], actions_from: [source])
      assert_equal %w[home get_posts get_posts_2 home_2], scenario.actions.map(&:name)
    end

    def test_only_the_records_of_working_actions_are_declared_and_no_row_is_quoted
      problem = "GET /~alice: expected 2xx, got 500 (KeyError: no alice); the app failed"
      actions = [
        draft("a").with(records: {"own" => 'account.posts.where(kind: "x")'}),
        draft("b").with(records: {"user" => "User.ids"}, problem:),
        draft("guess").with(records: {"tag" => "Tag.ids"}, problem:, room: 5)
      ]
      text = Onboarding::ScenarioText.new(actions:, account: "User.find(number)").to_s
      scenario = Traffic::ScenarioFile.new(write("scenario.rb", text)).read
      assert_equal({"own" => 'account.posts.where(kind: "x")'}, scenario.records.transform_values(&:code))
      assert_equal ["User.find(number)", %w[a]], [scenario.account.code, scenario.actions.keys]
      assert_includes text, "# Left out, because it failed: the app answered 500 with KeyError\n  # records :user"
      refute_match(/alice|guess/, text)
    end

    private

    def draft(name) = Onboarding::Draft.new(name:, lines: ['user.get "/"'])
  end
end
