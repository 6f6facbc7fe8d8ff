# frozen_string_literal: true

require "test_helper"

module Railgauge
  # The app's router is stood in for here, and is real in test/system/init_log_test.rb.
  class LogSourceTest < Test
    Draft = Onboarding::Draft
    PAGES = %w[/ /about /prices].map { |path| Draft.new(name: path, lines: ["user.get #{path.dump}"]) }.freeze

    Router = Struct.new(:targets) do
      def recognize(list)
        requests = File.foreach(list).map { |line| [targets.index { |target| target[:verb] == line.split.first }] }
        found = targets.map { |fields| Onboarding::Logs::Target.new(**fields) }
        Onboarding::Logs::Recognition.new(targets: found, requests:)
      end
    end

    def setup = @notes = []

    def test_a_rack_apps_fixed_paths_get_their_shares_and_no_other_path_is_named
      source = studied(log("/" => 59, "/prices" => 21, "/u/private" => 20))
      assert_equal({"home" => 11, "prices" => 4}, source.revise(PAGES).to_h { |draft| [draft.name, draft.weight] })
      expected = ["The scenario stands for 80.0% of the log's 100 requests. It leaves out:",
        "- 20.0% match no route of this commit"]
      assert_equal expected, source.remarks.first(2)
      assert_match(/rough weights/, source.remarks.last)
    end

    def test_a_write_is_taken_from_another_source_with_the_logs_weight
      targets = [
        {verb: "GET", path: "/posts", controller: "posts", action: "index"},
        {verb: "POST", path: "/posts", controller: "posts", action: "create"}
      ]
      report = Onboarding::RouteReport.new(routes: targets.map { |fields| Onboarding::Route.new(own: true, **fields) })
      file = write("x.log", WrittenLogs.text("lograge", [["GET", "/posts", 200]] * 30 + [["POST", "/posts", 302]] * 10))
      from_test = Draft.new(name: "test", lines: ['user.post "/posts"'], target: "posts#create", room: 3)
      drafts = studied(file, tryout: Router.new(targets), report:).revise([*PAGES, from_test])
      expected = [["posts_create", 1, from_test.lines, nil], ["posts_index", 3, ['user.get "/posts"'], nil]]
      assert_equal expected, drafts.map { |draft| [draft.name, draft.weight, draft.lines, draft.room] }
    end

    def test_logs_of_no_use_are_named_at_once_and_the_rest_is_used
      useless = [write("notes.txt", "private\n"), write("empty.log", ""), log({"/up" => 3}, "checks.log")]
      source = given(*useless, log("/about" => 5))
      problems = [/notes.txt has no request in a known format/, /empty.log is empty/, /checks.log .* health checks/]
      assert_equal 3, @notes.size
      problems.zip(@notes) { |problem, note| assert_match problem, note }
      source.study(nil, nil)
      assert_equal ["about"], source.revise(PAGES).map(&:name)
      assert_equal @notes, source.remarks.first(3)
    end

    def test_with_no_usable_line_the_actions_stay_as_they_were
      source = studied(write("notes.txt", "nothing\n"))
      assert_equal PAGES, source.revise(PAGES)
      assert_equal "The log gave no action, so the weights are guesses.", source.remarks.last
    end

    def test_a_file_counts_once_however_it_is_named
      source = studied(log("/" => 5), scratch, "#{scratch}/*.log")
      source.revise(PAGES)
      assert_match(/100.0% of the log's 5 requests/, source.remarks.first)
    end

    def test_a_missing_log_is_refused
      error = assert_raises(InputError) { given("#{scratch}/absent.log") }
      assert_match(/no regular file at .*absent.log/, error.message)
    end

    private

    def log(counts, name = "access.log")
      write(name, WrittenLogs.text("nginx", counts.flat_map { |path, count| [["GET", path, 200]] * count }))
    end

    def given(*names) = Onboarding::Sources::LogSource.given(names, outline: nil, notify: @notes.method(:push))

    def studied(*names, tryout: nil, report: nil) = given(*names).tap { |source| source.study(tryout, report) }
  end
end
