# frozen_string_literal: true

require_relative "traffic_case"

module Railgauge
  class PageTest < TrafficCase
    PAGE = '<a href="/a?x=1&amp;y=2">a</a> <a href="/b">b</a> <input type="hidden" value="7" name="post[lock_version]">'

    def test_values_are_taken_from_a_page
      serve(reply(PAGE))
      page = result_of { |user| user.get "/" }
      assert_equal ["/a?x=1&y=2", ["/a?x=1&y=2", "/b"], "7"], [page.find(/href="(.*?)"/), page.find_all(/href="(.*?)"/), page.field("post[lock_version]")]
    end

    def test_each_user_remembers_its_own_values
      client = client_for(scenario_of('user.get "/" + (user.memory[:count] = user.memory[:count].to_i + 1).to_s'))
      [1, 2, 1].each { |user| client.play(step(user:)) }
      assert_equal %w[/1 /1 /2], received.map(&:target)
    end

    def test_a_missing_value_is_a_wrong_response_at_its_line
      ['user.get("/").find(/nope/)', 'user.get("/").field(:nope)'].each do |code|
        assert_equal 3, assert_raises(Traffic::WrongResponse) { play(code) }.at.line
      end
    end

    def test_a_form_that_fails_with_200_is_named_unless_the_scenario_expects_it
      serve(reply('<div id="errorExplanation">Subject cannot be blank</div>'))
      error = assert_raises(Traffic::WrongResponse) { play('user.post "/issues", form: {subject: ""}') }
      assert_match(/action try.*shows the form's errors/, error.message)
      assert_match(/refused/, error.hint)
      assert_operator play('user.post "/issues", form: {subject: ""}, status: 200'), :>, 0
    end

    def test_mistakes_with_files_and_time_point_at_their_line
      ['user.post "/", form: {a: user.file("absent.png")}', 'user.post "/", json: {a: user.file("a", content: "")}', "user.think(-1)", "sleep 1"].each do |code|
        assert_equal 3, assert_raises(InputError, code) { play(code) }.at.line
      end
    end

    def test_each_seed_draws_its_own_mix_with_every_action
      scenario = Traffic::Scenario.for(Workload.builtin("forum"))
      mixes = (1..200).map { |seed| scenario.remixed(Random.new(seed)).actions.transform_values(&:weight) }
      assert_operator mixes.uniq.size, :>, 150
      assert_equal [1, [40]], [mixes.flat_map(&:values).min, mixes.map { |mix| mix.values.sum }.uniq]
      assert_in_delta 1 + 34 * 0.4, mixes.sum { |mix| mix["read_topic"] } / 200.0, 0.7
    end
  end
end
