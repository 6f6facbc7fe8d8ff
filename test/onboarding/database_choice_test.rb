# frozen_string_literal: true

require "test_helper"

module Railgauge
  class DatabaseChoiceTest < Test
    MYSQL = {adapter: "mysql2", host: "127.0.0.1", port: 3307, username: "me", database: "dev"}.freeze
    MYSQL_URL = "mysql2://me@127.0.0.1:3307/dev"
    LIVE = {adapter: "mysql2", host: "db.invalid", username: "shop", password: "live-1", database: "shop"}.freeze

    def setup
      @shell_url = ENV.delete("DATABASE_URL")
    end

    def teardown
      ENV["DATABASE_URL"] = @shell_url
    end

    def test_development_s_database_stands_in_with_a_mark_for_its_password
      {
        {adapter: "postgresql", database: "dev", port: 5433, username: "me", password: 12345} =>
          "postgresql:///dev?port=5433&username=me&password={password}",
        {url: "postgres:///dev?password=hunter2&port=1&user=me&sslmode=require"} =>
          "postgresql:///dev?port=1&username=me&password={password}&sslmode=require",
        {adapter: "postgis", database: "dev", user: "me", password: ""} => "postgis:///dev?username=me",
        MYSQL.merge(password: "p@ss/word") => "mysql2://me:{password}@127.0.0.1:3307/dev",
        {url: "trilogy://me:hun%40ter2@[::1]:7/dev", database: "other"} => "trilogy://me:{password}@[::1]:7/dev",
        MYSQL.merge(host: nil, port: nil, socket: "/run/m.sock") => "mysql2://me@localhost/dev?socket=%2Frun%2Fm.sock",
        MYSQL.merge(socket: "/run/m.sock") => MYSQL_URL,
        MYSQL.merge(adapter: "trilogy", socket: "/s") => "trilogy://me@localhost:3307/dev?socket=%2Fs"
      }.each do |development, url|
        choice = choice({primary: development}, {primary: development.slice(:adapter).merge(database: "shop")})
        assert_equal [{"DATABASE_URL" => url}, 0.001], [choice.env, choice.latency_seconds]
      end
    end

    def test_production_s_sqlite_file_is_used_once_it_exists_and_gets_no_delay
      write("dev.sqlite3", "")
      entries = %w[dev live].map { |name| {primary: {adapter: "sqlite3", database: "#{name}.sqlite3"}} }
      choice = choice(*entries)
      assert_equal [{"DATABASE_URL" => "sqlite3:dev.sqlite3"}, 0.0], [choice.env, choice.latency_seconds]
      write("live.sqlite3", "")
      assert_empty choice.env
    end

    def test_each_of_production_s_entries_but_a_replica_gets_a_url
      development = {main: MYSQL, animals: MYSQL.merge(database: "pets")}
      production = {
        main: LIVE, animals: LIVE.merge(database: "animals"), queue: LIVE.merge(database: "shop_queue"), cable: LIVE,
        follower: LIVE.merge(host: "follower.invalid", replica: true), cache: {adapter: "sqlite3"}
      }
      expected = {
        "DATABASE_URL" => MYSQL_URL, "ANIMALS_DATABASE_URL" => MYSQL_URL.sub("dev", "pets"),
        "QUEUE_DATABASE_URL" => "#{MYSQL_URL}_queue", "CABLE_DATABASE_URL" => MYSQL_URL,
        "CACHE_DATABASE_URL" => "sqlite3:storage/production_cache.sqlite3"
      }
      assert_equal expected, choice(development, production).env
    end

    def test_an_exported_url_is_not_written_and_a_second_database_lies_beside_it
      ENV["DATABASE_URL"] = "mysql2://ci:hunter2@127.0.0.1:9/ci"
      choice = choice({primary: MYSQL}, {primary: LIVE, queue: LIVE.merge(database: "queue")})
      assert_equal({"QUEUE_DATABASE_URL" => "mysql2://ci:{password}@127.0.0.1:9/ci_queue"}, choice.env)
    end

    def test_production_s_host_and_port_cannot_be_merged_in
      production = {primary: {adapter: "postgresql", database: "shop", host: "db.invalid", port: 6432}}
      development = {adapter: "postgresql", database: "shop_dev", username: "me"}
      url = Datastores::PostgresUrl.new(choice({primary: development}, production).env.fetch("DATABASE_URL"))
      assert_predicate url, :names_port?
      refute_empty url.host

      assert_equal "postgresql:///shop_dev?username=me&host=%2Fsockets&port=7",
        choice({primary: development.merge(host: "/sockets", port: 7)}, production).env.fetch("DATABASE_URL")
      assert_equal "mysql2://me@localhost:3306/dev",
        choice({primary: MYSQL.except(:host, :port)}, {primary: LIVE.merge(port: 6033)}).env.fetch("DATABASE_URL")
    end

    def test_an_app_that_is_developed_on_sqlite_gets_a_database_on_the_local_server
      choice = choice({primary: {adapter: "sqlite3", database: "dev.sqlite3"}}, {primary: LIVE})
      assert_match(%r{@localhost/railgauge_test_\w+_development\z}, choice.env.fetch("DATABASE_URL"))
    end

    def test_no_copy_is_promised_of_another_adapter_or_through_jdbc
      {"sqlserver database." => false, "postgresql database through JDBC." => true}.each do |words, jdbc|
        entries = {primary: {adapter: words[/\w+/], database: "shop"}}
        choice = choice(entries, entries, jdbc:)
        assert_equal [false, {}, 0.0], [choice.copied?, choice.env, choice.latency_seconds]
        assert_includes choice.notes.first, "cannot copy a #{words}"
      end
    end

    # The addresses are numeric and reserved for documentation, so that not even a name is looked up.
    def test_a_server_on_another_host_must_be_allowed_and_production_s_is_never_suggested
      remote = {primary: MYSQL.merge(host: "192.0.2.1", port: nil)}
      workload = Workload.new(name: "shop", root: scratch, paths: ["/"], allow: ["all"])
      reach = Onboarding::Databases::Reach.new(workload)
      assert_includes assert_raises(InputError) { reach.check(choice(remote, remote)) }.hint, "`--allow 192.0.2.1:3306`"
      refute_includes assert_raises(InputError) { reach.check(choice({}, remote)) }.hint, "allow"

      reach.check(choice({primary: MYSQL}, remote))
      Onboarding::Databases::Reach.new(workload.with(allow: ["192.0.2.1:3306"])).check(choice(remote, remote))
    end

    private

    def choice(development, production, jdbc: false)
      event = JSON.parse(JSON.generate({development:, production:, jdbc:}))
      Onboarding::Databases::Choice.new(scratch, ProbeClient::DatabaseReport.from_stored(event))
    end
  end
end
