# frozen_string_literal: true

require "test_helper"

module Railgauge
  # An app as companies have them, from `init` to a verdict: MariaDB with a replica, Sidekiq, and an outside API that
  # needs a token. Its files are in test/fixtures/company.
  class CompanyAppTest < Test
    include CommandCase
    include MysqlCase
    include Repository

    GEMS = {"mysql2" => "~> 0.5", "sidekiq" => "~> 7.3", "dotenv" => "~> 3.1"}.freeze
    TOKEN = "ledger-7f3a9c1e5b2d4068"
    PASSWORD = "db/p@ss 51e7"
    LIVE_PASSWORD = "live-3c9d27e1"
    SIZES = %w[--actions 21 --warmup 7 --exactly 4].freeze
    WAITING_JOB = JSON.generate({class: "ReportOrderJob", args: [1], queue: "default", jid: "0" * 24})

    def teardown
      @console&.close
      @api&.stop
      @production&.close
      @daemons&.stop
    end

    def test_init_record_and_compare_leave_the_user_s_things_alone
      start_the_user_s_servers
      write_app
      before = the_user_s_data

      assert_set_up(in_app("init"))
      assert_empty @api.received
      in_app("record")
      assert_equal ["GET /v1/rates", "POST /v1/orders"], @api.calls.uniq.sort
      assert_equal ["Bearer #{TOKEN}"], @api.received.map { |call| call.headers["Authorization"] }.uniq

      @api.received.clear
      assert_verdict(in_app("compare", ".", "ref=HEAD~1", "ref=HEAD", *SIZES, "--out", "#{scratch}/run"))
      assert_empty @api.received
      assert_equal before, the_user_s_data
      refute_predicate @production, :reached?
      assert_no_secret_written
    end

    private

    def app_folder = "#{scratch}/company"

    def in_app(*arguments) = railgauge(*arguments, env: {"SSL_CERT_FILE" => @api.authority}, chdir: app_folder)

    def start_the_user_s_servers
      need("Redis", Daemons.installed?("redis-server", "redis-cli"))
      start_database
      start_redis
      @production = UserThings.new("#{scratch}/production")
      @api = MockApi.new(scratch) do |call|
        answer = (call.target == "/v1/rates") ? {eur: 0.91} : {accepted: true}
        MockServer.reply(JSON.generate(answer), headers: {"Content-Type" => "application/json"})
      end
    end

    # A console stays connected, within a transaction that has read the orders.
    def start_database
      use_server(:mariadb, grants: [])
      @server.query(<<~SQL)
        DROP DATABASE shop; CREATE DATABASE company_development;
        CREATE OR REPLACE USER company IDENTIFIED BY '#{PASSWORD}';
        GRANT ALL ON company_development.* TO company; GRANT ALL ON `railgauge\\_%`.* TO company;
      SQL
      @server.query("SOURCE #{FIXTURES}/company/db/development.sql", database: "company_development")
      login = ["--no-defaults", "--socket=#{@server.socket}", "-uroot", "-NBn", "company_development"]
      @console = IO.popen([MysqlServer.programs.last, *login], "r+")
      assert_equal "20", ask_console("BEGIN; SELECT COUNT(*) FROM orders;")
    end

    def ask_console(sql)
      @console.puts(sql)
      @console.gets(chomp: true)
    end

    def start_redis
      @redis_port = System::Ports.free(1).first
      @daemons = Daemons.new(scratch)
      @daemons.start("redis", "redis-server", "--bind", "127.0.0.1", "--port", @redis_port.to_s, "--save", "")
      @daemons.await("Redis") { System::Ports.open?(@redis_port) }
      redis("SET", "visits", "7")
      redis("SADD", "queues", "default")
      redis("LPUSH", "queue:default", WAITING_JOB)
    end

    def redis(*words) = IO.popen(["redis-cli", "-p", @redis_port.to_s, *words], &:read).lines(chomp: true)

    def the_user_s_data
      tables = @server.query("SHOW TABLES", database: "company_development")
      {
        databases: @server.databases,
        tables: @server.query("CHECKSUM TABLE #{tables.join(", ")}", database: "company_development"),
        console: ask_console("SELECT CONNECTION_ID(), @@in_transaction;"),
        redis: [redis("KEYS", "*").sort, redis("GET", "visits"), redis("LRANGE", "queue:default", "0", "-1")]
      }
    end

    # The second commit loses an `includes`, so that the list of 20 orders takes 19 more queries.
    def write_app
      FileUtils.cp_r("#{FIXTURES}/company", scratch)
      gems = GEMS.map { |name, version| "gem #{name.inspect}, #{version.inspect}\n" }
      write("company/Gemfile", File.read("#{ROOT}/workloads/forum/Gemfile") + gems.join)
      FileUtils.cp("#{ROOT}/workloads/forum/Gemfile.lock", app_folder)
      write("company/.gitignore", ".env\n")
      write("company/.env", <<~ENV)
        DB_PORT=#{@server.port}
        DB_PASSWORD="#{PASSWORD}"
        LIVE_DB_PORT=#{@production.port_on_other_host}
        LIVE_DB_PASSWORD=#{LIVE_PASSWORD}
        REDIS_URL=redis://127.0.0.1:#{@redis_port}/0
        LEDGER_URL=#{@api.url}
        LEDGER_TOKEN=#{TOKEN}
      ENV
      commit_all("company")
      controller = "#{app_folder}/app/controllers/orders_controller.rb"
      File.write(controller, File.read(controller).sub(".includes(:customer)", ""))
      commit_all("company")
    end

    def assert_set_up(done)
      expected = [%w[ok orders_index], %w[kept orders_show], %w[ok orders_edit], %w[ok orders_update]]
      assert_equal expected, done.out.scan(/^  (ok|kept|failed) +(\w+)/)
      assert_match(/`database_latency: 1ms`.*network.*Next: `railgauge record`/m, done.out)
    end

    def assert_verdict(done)
      report = JSON.parse(railgauge("report", "run", "--format", "json").out)
      assert_equal ["worse"], report["verdicts"].map { |verdict| verdict["verdict"] }, done.out
      assert_empty report.fetch("differences")
      assert_match(/ref=HEAD is slower than ref=HEAD~1.*21 queries in place of 2/, done.out.gsub(/\s+/, " "))
      metrics = report["comparisons"].map { |comparison| comparison["metric"] }
      assert_empty %w[queries jobs job_time outside_calls outside_time] - metrics
      stored.rounds.flat_map(&:trials).each { |trial| assert_counts(trial) }
      assert_nothing_refused
    end

    def assert_counts(trial)
      index, show, update = trial.actions.values_at("orders_index", "orders_show", "orders_update")
      assert_equal((trial.variant == "ref=HEAD") ? 21 : 2, index.fetch("queries"))
      assert_equal [1, 0, 1], [show.fetch("outside_calls"), show.fetch("jobs"), update.fetch("jobs")]
      assert_predicate update.fetch("job_time"), :positive?
    end

    def assert_no_secret_written
      written = contents(scratch).select { |path, text| text && !path.start_with?("company/.env") }
      assert_includes written.keys, "company/railgauge/outside.json"
      secrets = [TOKEN, LIVE_PASSWORD, PASSWORD, Datastores::PostgresUrl.escape(PASSWORD)]
      assert_empty written.select { |_path, text| secrets.any? { |secret| text.include?(secret) } }.keys
    end
  end
end
