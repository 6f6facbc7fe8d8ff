# frozen_string_literal: true

require_relative "config_case"

module Railgauge
  class WorkloadReaderTest < ConfigCase
    def test_a_builtin_has_its_own_scenario_unless_it_is_replaced
      assert_equal Workload.builtin("forum", name: "one"), workload("builtin: forum").with(locations: {})
      assert_equal [["/"], nil], fields(workload("builtin: forum\npaths: /"), :paths, :scenario)
      assert_equal write("mine.rb", ""), workload("builtin: forum\nscenario: mine.rb").scenario
      assert_refused("unknown builtin", hint: "`forum`") { workload("builtin: forun") }
    end

    def test_an_app_is_a_folder_or_its_config_ru
      root = app("my café")
      ["my café", "./my café/", "my café/config.ru", root, "my cafe\u0301"].each do |path|
        assert_equal root, workload("app: #{path}\npaths: /").root
      end
    end

    def test_a_tilde_is_the_home_folder
      root, home = app, ENV["HOME"]
      ENV["HOME"] = scratch
      assert_equal root, workload("app: ~/shop\npaths: /").root
      assert_refused("does not exist") { workload("app: ~no-such-user/shop\npaths: /") }
    ensure
      ENV["HOME"] = home
    end

    def test_a_missing_app_gets_a_suggestion_from_its_neighbours
      app("apps/shop")
      assert_refused("does not exist", line: 4, hint: "did you mean `apps/shop`?") { workload("app: apps/shpo") }
      assert_refused("does not exist", hint: "did you mean `#{scratch}/apps/shop`?") do
        workload("app: #{scratch}/Apps/shop")
      end
      assert_refused("does not exist", hint: "relative paths start from #{scratch}") { workload("app: zzzzz") }
      assert_refused("a folder with config.ru") { workload("app: apps") }
      assert_refused("not a URL") { workload("app: http://shop.invalid") }
    end

    def test_one_program_and_one_kind_of_traffic
      app
      assert_refused("has no `app`", line: 3) { workload("paths: /") }
      assert_refused("both `builtin` and `app`") { workload("builtin: forum\napp: shop") }
      assert_refused("neither", line: 3, hint: "paths: [/]") { workload("app: shop") }
      assert_refused("both `paths` and `scenario`", line: 6) { workload("app: shop\npaths: /\nscenario: x.rb") }
      assert_refused("must be a file") { workload("app: shop\nscenario: shop") }
    end

    def test_paths_are_given_as_a_browser_sends_them
      found = workload("builtin: forum\npaths: [/café noir, '/a%20b?x=1,/2', /a#top]")
      assert_equal ["/caf%C3%A9%20noir", "/a%20b?x=1,/2", "/a"], found.paths
    end

    def test_a_shared_database_needs_a_written_url_for_every_variant
      shared = ->(variants) { load_text("workloads: {a: {command: ls, shared_database: true}}\nvariants: #{variants}") }
      assert_refused(/needs a DATABASE_URL under `env`\z/, line: 1) { shared.call("{a: }") }
      assert_refused("variant `b` has none") { shared.call("{a: {env: {DATABASE_URL: x}}, b: }") }
      assert_refused("needs a DATABASE_URL") { shared.call("{a: {env: {DATABASE_URL: ''}}}") }
      assert shared.call("{a: {env: {DATABASE_URL: x}}}").workloads.first.shared_database
    end

    def test_paths_stay_on_the_app
      ["http://shop.invalid/", "//shop.invalid/", "/\\shop.invalid", "products"].each do |path|
        assert_refused("a path on the app", line: 5) { workload("builtin: forum\npaths: #{path}") }
      end
      ["/, /a", "/a,/b", "/a /b", '"/a\\r\\nHost: x"'].each do |path|
        assert_refused("one path") { workload("builtin: forum\npaths: #{path}") }
      end
      assert_refused("empty list") { workload("builtin: forum\npaths: []") }
    end

    def test_settings
      found = workload("{builtin: forum, mode: latency, schedule: isolated, actions: 1_000, warmup: 0, users: 500,\n" \
        " shared_database: true, env: {DATABASE_URL: 1}, server: {threads: 3}}")
      assert_equal ["isolated", 1000, 0, 500, true, {"DATABASE_URL" => "1"}, ServerSettings.new(threads: 3)],
        fields(found, :schedule, :actions, :warmup, :users, :shared_database, :env, :server)
      assert_equal [4, 5], found.locations.values_at("users", "server.threads").map(&:line)
      ["actions: 0", "actions: 1000001", "warmup: -1", "users: 501", "users: 1,000"].each do |line|
        assert_refused("whole number", line: 5) { workload("builtin: forum\n#{line}") }
      end
    end

    def test_timeouts
      {"30" => 30.0, "30s" => 30.0, "1.5 s" => 1.5, "500ms" => 0.5, "2m" => 120.0}.each do |text, seconds|
        found = workload("builtin: forum\nboot_timeout: #{text}\nrequest_timeout: #{text}")
        assert_equal [seconds, seconds], [found.boot_timeout_seconds, found.request_timeout_seconds]
      end
      %w[0 -1 soon 1:30 5% 9999m].each do |text|
        assert_refused("a time") { workload("builtin: forum\nboot_timeout: #{text}") }
      end
    end
  end
end
