# frozen_string_literal: true

require "test_helper"
require "yaml"
require_relative "../../probe/tasks/tests/budget"

module Railgauge
  # From the requests that tests made to the text of actions and rows. test/system has it all on a real app.
  class TestsSourceTest < Test
    Tests = Onboarding::Tests

    def test_the_usual_folders_or_the_given_paths_are_found_and_a_wrong_path_is_named
      %w[test/integration/a_test.rb test/models/b_test.rb spec/requests/c/d_spec.rb spec/e.rb].each { write(_1, "") }
      found = ->(*paths) { Tests::Suite.all_in(scratch, paths).to_h { |suite| [suite.framework, suite.files] } }

      assert_equal({"minitest" => %w[test/integration/a_test.rb], "rspec" => %w[spec/requests/c/d_spec.rb]}, found.call)
      assert_equal({"minitest" => %w[test/models/b_test.rb]}, found.call("test/models/", "#{scratch}/test/models"))
      mistakes = {"nowhere" => /there is no nowhere/, "spec/e.rb" => /has no file named/, ".." => /not inside/}
      mistakes.each do |path, text|
        assert_match text, assert_raises(InputError) { found.call(path) }.message
      end
      assert_match(/no request/, assert_raises(InputError) { Tests::Suite.all_in("#{scratch}/test", []) }.message)
    end

    def test_the_tests_that_are_run_are_spread_over_their_groups
      counts = {big: 100, small: 2, other: 50}
      budget = RailgaugeProbe::TestsTask::Budget.new(counts, most_tests: 12, most_seconds: 600)
      assert_equal [5, 2, 5], counts.map { |group, count| count.times.count { budget.take(group) } }
      refute RailgaugeProbe::TestsTask::Budget.new(counts, most_tests: 12, most_seconds: 0).take(:big)
    end

    def test_accounts_of_one_role_become_one_with_their_companies
      rows = (1..3).flat_map do |n|
        [row("team_#{n}"), row("user_#{n}", role: (n == 3) ? ["admin"] : [], references: {"team_id" => "team_#{n}"}),
          row("post_#{n}", references: {"team_id" => "team_#{n}"})]
      end
      requests = (1..3).map { |n| request("posts#page#{n}", account: "user_#{n}", rows: %W[user_#{n} post_#{n}]) }
      recording = recording_of(requests, rows)
      choice = Tests::Choice.new(recording)
      data = YAML.safe_load(Tests::DataFile.new(recording, choice).to_s)

      assert_equal %w[user admin_user], data["accounts"].map { |label| choice.accounts.name_of(label) }
      assert_equal %w[team_1 team_1 team_3], data.dig("tables", "posts").values.map { _1.dig("team_id", "row") }
      assert_equal %w[user_1 user_3], data.dig("tables", "users").keys
    end

    def test_a_write_that_cannot_be_repeated_is_paired_or_left_out_with_the_reason
      switch = ->(from, to) { [{column: "posts.hidden", from:, to:}] }
      requests = [
        post("posts#hide", switches: switch.call("false", "true")),
        post("posts#unhide", switches: switch.call("true", "false")),
        post("posts#publish", switches: [{column: "posts.published_at", from: "nil", to: "set"}]),
        post("posts#destroy", verb: "DELETE", deleted: ["post_1"]),
        post("votes#create", inserted: [{table: "votes", single: true}]),
        post("replies#create", inserted: [{table: "replies", references: {post_id: "post_1"}}]),
        post("views#create", inserted: [{table: "views", references: {post_id: "post_1"}}]),
        post("posts#refused"),
        request("posts#show", loaded: ["post_1"], lists: [{table: "replies", columns: ["post_id"]}]),
        request("posts#denied", status: 302)
      ]
      choice = Tests::Choice.new(recording_of(requests, [row("post_1")]))

      assert_equal [%w[posts#hide posts#unhide], %w[posts#show], %w[views#create]],
        choice.plays.map { |play| play.requests.map(&:target) }
      assert_equal({delete: %w[posts#destroy], once: %w[posts#publish votes#create], growth: %w[replies#create]},
        choice.left_out.transform_keys { |reason| Tests::Choice::REASONS.key(reason) })
    end

    def test_requests_are_one_action_unless_their_format_or_graphql_query_differs
      reads = [["text/html", 1], ["text/html", 9], ["application/json", 2]].map do |media_type, queries|
        request("posts#index", media_type:, queries:)
      end
      asks = %w[{a} {a} {b}].map { |query| request("graphql#run", verb: "POST", body: fields(query:)) }
      writes = %w[sessions#destroy accounts#log_out training_sessions#update].map { post(_1, updates: true) }
      chosen = Tests::Choice.new(recording_of(reads + asks + writes, [row("post_1")])).plays.map(&:request)

      assert_equal [asks[0], asks[2], reads[2], reads[1], writes[2]].to_set, chosen.to_set
      assert_equal 5, chosen.size
    end

    def test_rows_that_an_accounts_page_lists_are_made_by_another_account
      requests = [
        request("posts#mine", account: "user_1", loaded: ["user_1"], lists: [{table: "posts", columns: ["user_id"]}]),
        request("posts#create", verb: "POST", account: "user_2",
          inserted: [{table: "posts", references: {user_id: "user_2"}}])
      ]
      choice = Tests::Choice.new(recording_of(requests, %w[user_1 user_2].map { |label| row(label, role: []) }))

      assert_equal %w[writing_user user], choice.plays.map { |play| choice.accounts.name_of(play.request.account) }
    end

    def test_no_secret_is_written_down
      System::Masking::Known.add(["from the vault"])
      secrets = {
        "api_token" => "short", "value" => "0a1b2c3d4e5f60718293a4b5", "remember_digest" => "$2a$04$abcdefghijklm",
        "signed" => "eyJfcmFpbHMiOnsiZGFxYSI=--a", "about" => "It came from the vault."
      }
      plain = {"key" => "site_name", "email_digest" => "weekly", "private" => "1", "slug" => "a-long-title-with-words"}
      requests = secrets.merge(plain).map { |name, text| request("#{name}#show", query: fields(name => text)) }
      requests += [request("resets#edit", path: ["/resets/#{secrets["value"]}"]), request("all#show", rows: ["post_1"])]
      recording = recording_of(requests, [row("post_1", values: secrets.merge(plain))])
      choice = Tests::Choice.new(recording)
      text = Tests::DataFile.new(recording, choice).to_s

      assert_equal ["all", *plain.keys].sort, choice.plays.map { |play| play.request.controller }
      secrets.each_value { |secret| refute_includes text, secret }
      assert_equal plain, YAML.safe_load(text).dig("tables", "posts", "post_1").slice(*plain.keys)
    end

    def test_any_text_of_a_test_stays_text_and_fits_its_column
      random = Random.new(3)
      pieces = ["\#{raise}", '"', "\\", "#", "{", "}", "@", "\n", "é", " ", "a", "\#@x"]
      200.times do
        text = Array.new(random.rand(1..8)) { pieces.sample(random:) }.join
        room = random.rand(1..30)
        body = fields(plain: text, new: {kind: "unique", text:, room:}, long: {kind: "prose", text:})
        sent = sent_by(post("posts#create", path: ["/", text], body:))

        assert_equal ["/#{text}", text, "#{text} 12345678"], [sent[:path], *sent[:form].values_at(:plain, :long)]
        assert_operator sent[:form][:new].size, :<=, room
        assert_includes sent[:form][:new], "12345678"[0, room]
      end
    end

    def test_a_token_that_the_app_issues_is_got_by_signing_in
      login = fields(email: {kind: "row", label: "user_1", column: "email"}, password: {kind: "password"})
      requests = [
        request("tokens#create", verb: "POST", json: true, body: login, token_place: %w[data token]),
        request("posts#index", account: "user_1", headers: {Authorization: ["Bearer ", {kind: "token"}, ""]})
      ]
      draft, = drafts_of(recording_of(requests, [row("user_1", role: [])]))

      assert_includes draft.session.lines, 'user.memory[:token_of_user] = answer.json.dig("data", "token")'
      assert_includes draft.lines.join, "Bearer \#{user.memory.fetch(:token_of_user)}"
      assert_match(/how to sign in/, drafts_of(recording_of(requests.drop(1), [row("user_1", role: [])])).first.problem)
    end

    private

    def row(label, **fields) = Tests::Row.new(label:, table: "#{label[/[a-z]+/]}s", **fields)

    def fields(values) = {kind: "fields", fields: values}

    def request(target, **given)
      controller, action = target.split("#")
      stored = {place: "a_test.rb:1", verb: "GET", controller:, action:, path: ["/"], status: 200, **given}
      Tests::Request.from_stored(JSON.parse(JSON.generate(stored)))
    end

    def post(target, **given)
      request(target, verb: "POST", path: ["/posts/", {kind: "row", label: "post_1", column: "id"}], **given)
    end

    def recording_of(requests, rows) = Tests::Recording.new(results: [Tests::Result.new(place: "", requests:, rows:)])

    def drafts_of(recording)
      choice = Tests::Choice.new(recording)
      sign_in = Tests::SignIn.new(recording, choice.accounts, nil)
      choice.plays.map { |play| Tests::PlayText.new(play, choice.accounts, sign_in).draft }
    end

    # What its Ruby hands to `user.post`.
    def sent_by(request)
      user = Object.new
      user.define_singleton_method(:post) { |path, **options| {path:, **options} }
      lines = Tests::RequestText.new(request, Tests::Names.new(nil, nil)).lines
      binding.tap { |scope| scope.local_variable_set(:mark, "12345678") }.eval(lines.join("\n"))
    end
  end
end
