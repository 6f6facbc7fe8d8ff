# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ScenarioTextTest < Test
    FakeSource = Struct.new(:sign_in, :actions)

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

    private

    def draft(name) = Onboarding::Draft.new(name:, lines: ['user.get "/"'])
  end
end
