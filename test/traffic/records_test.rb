# frozen_string_literal: true

require_relative "traffic_case"

module Railgauge
  class RecordsTest < TrafficCase
    def test_an_action_draws_the_same_record_for_the_same_seed_and_each_user_from_its_own_list
      scenario = with_lists("user.get format('/%s/%s', *user.record(:post))", [[%w[a 1], %w[a 2]], [%w[b 3]]])
      2.times do
        client = client_for(scenario)
        20.times { |seed| client.play(step(seed:)) }
      end
      client_for(scenario).play(step(user: 2))
      paths = received.map(&:target)
      assert_equal paths[0, 20], paths[20, 20]
      assert_equal [%w[/a/1 /a/2], "/b/3"], [paths[0, 20].uniq.sort, paths.last]
    end

    def test_a_skew_follows_zipfs_law
      list = Traffic::Records::List.new([(1..50).to_a])
      random = Random.new(7)
      [0, 0.5, 1.1, 3].each do |skew|
        counts = Array.new(20_000) { list.draw(1, random, skew) }.tally
        total = (1..50).sum { |rank| rank.to_f**-skew }
        (1..50).each { |rank| assert_in_delta rank.to_f**-skew / total, counts.fetch(rank, 0) / 20_000.0, 0.01 }
      end
    end

    def test_mistakes_are_named_at_their_line
      {
        "user.record(:posts)" => /declares no `records :posts`.*did you mean `post`/m,
        "user.record(:post, skew: -1)" => /`skew:` takes a number from 0 to 10/,
        "user.record(:post, skew: 0.0 / 0)" => /`skew:` takes/,
        "user.record(:post) << 'x'" => /frozen String/
      }.each do |code, message|
        error = assert_raises(Traffic::ScenarioError) { client_for(with_lists(code, [[+"a"]])).play(step) }
        assert_match message, error.explanation
        assert_equal 4, error.at.line
      end
    end

    def test_a_declaration_needs_a_name_of_its_own_and_ruby
      {
        "records :post" => /needs a String of Ruby/,
        "records(:post) { [1] }" => /needs a String of Ruby/,
        "records :post, ' '" => /needs a String of Ruby/,
        "records :post, '[1]'; records 'post', '[2]'" => /declared twice/,
        "records" => /needs a name/,
        "account 1" => /`account` needs a String/
      }.each do |line, message|
        error = assert_raises(Traffic::ScenarioError) { scenario_from("Railgauge.scenario do\n#{line}\nend\n") }
        assert_match message, error.message
        assert_equal 2, error.at.line
      end
    end

    def test_each_user_keeps_its_own_headers
      scenario = Railgauge.scenario do
        sign_in do |user|
          user.get "/"
          user.headers "Authorization" => "Bearer token-of-#{user.number}"
        end
        action(:try) { |user| user.get "/" }
      end
      client = client_for(scenario).tap(&:sign_in)
      [2, 1].each { |user| client.play(step(user:)) }
      tokens = received.map { |request| request.headers["Authorization"] }
      assert_equal [nil, nil, "Bearer token-of-2", "Bearer token-of-1"], tokens
    end

    private

    def with_lists(code, by_user)
      scenario = scenario_from("Railgauge.scenario do\nrecords :post, '[]'\naction :try do |user|\n#{code}\nend\nend\n")
      scenario.with(lists: {"post" => Traffic::Records::List.new(by_user)})
    end
  end
end
