# frozen_string_literal: true

require "probe/probe_case"

module Railgauge
  # `database_latency` and the counting of queries, on the real drivers and libraries.
  class LatencyTest < Test
    include CommandCase
    include MysqlCase
    include ProbeCase

    # By the end of each name that the fixture prints.
    ROUND_TRIPS = {
      "transaction" => 5, "cache" => 1, "N+1" => 5, "connect" => 2, "prepare" => 2, "query in a block" => 2,
      "batch" => 1, "batches" => 2, "rows" => 1, "pipeline" => 1, "copy" => 2, "ping" => 1, "async" => 1,
      "statement run twice" => 2
    }.freeze
    # What an action has spent on its block.
    SPENT = <<~RUBY
      require "bundler/setup"
      def spent(label = rand.to_s)
        RailgaugeProbe::Spending.enter(label)
        yield
        RailgaugeProbe::Spending.report["actions"].fetch(label).values_at(:queries, :db_time)
      end
    RUBY

    def test_every_driver_is_delayed_once_for_each_round_trip_that_it_makes
      need("PostgreSQL", PostgresServer.programs)
      use_server
      counts = PostgresServer.open do |postgres|
        ports = {"POSTGRES_PORT" => postgres.port.to_s, "MYSQL_PORT" => @server.port.to_s}
        program = File.read("#{FIXTURES}/latency/round_trips.rb")
        JSON.parse(with_gems(program, env: ports, database_latency: 1, guard: "none", shared_database: true))
      end

      assert_equal 35, counts.size
      counts.each do |name, (delayed, relayed)|
        assert_equal ROUND_TRIPS.find { |ending, _| name.end_with?(ending) }.last, delayed, name
        assert_equal relayed, delayed, name unless name.match?(/sqlite|connect|pipeline/)
      end
    end

    def test_an_n_plus_one_in_sequel_has_its_queries_its_delay_its_guard_and_its_line
      folder = "#{scratch}/shop"
      FileUtils.cp_r("#{FIXTURES}/latency/shop", folder)
      done = compare(folder, "default", "env.LAZY=1", "--database-latency", "2ms", "--mode", "latency", *QUICK)
      assert_equal [2, 21], done.comparison("queries").values_at("baseline_value", "variant_value")
      assert_operator done.comparison("db_time")["variant_value"], :>, 21 * 0.0016
      assert_includes done.json["verdicts"].first["reasons"].to_s, "queries"
      assert_equal [0.002, 0.002], done.setups.map { |setup| setup["database_latency"] }
      refute_includes done.caveats, "setting_unused"
      assert_match(/database\s+latency\s+2\s+ms/, railgauge("report", "run").out)

      write("shop/config.ru", File.read("#{folder}/config.ru").sub('ENV["LAZY"]', "true"))
      options = %w[--database-latency 2ms --actions 5 --warmup 2 --no-headroom --out profile --format json]
      profile = railgauge("profile", folder, *options)
      finding = profile.json["findings"].find { |each| each["code"] == "repeated_query" }
      line = File.readlines("#{folder}/config.ru").index { |text| text.include?("post.author.name") } + 1
      assert_equal ["#{folder}/config.ru", line, 20], finding.values_at("file", "line", "times")
      assert_match(/FROM `authors` WHERE .*= \?/, finding["message"])
      stacks = File.readlines("#{scratch}/profile/wall.folded")
      assert_match(/;SQLite3::ResultSet#next \d+$/, stacks.max_by { |stack| stack.split.last.to_i })
      assert_empty stacks.grep(/Railgauge|railgauge_/)
    end

    def test_a_query_that_sequel_republishes_counts_once_in_a_trial_and_in_a_budget
      output = with_gems(<<~RUBY, mode: "latency")
        #{SPENT}
        %w[active_record sequel].each { |library| require library }
        ActiveRecord::Base.establish_connection(adapter: "sqlite3", database: ":memory:")
        shared = Sequel.sqlite(extensions: :activerecord_connection)
        own = Sequel.sqlite
        RailgaugeProbe::Spending.watch
        queries = -> { [shared, own].each { |db| db.get(1) } && ActiveRecord::Base.connection.select_value("SELECT 1") }
        queries.call
        puts spent(&queries).first
        require "sequel_rails/sequel/database/active_support_notification"
        puts spent(&queries).first
        require #{File.join(ROOT, "lib/railgauge").inspect}
        puts Railgauge::Library::Usage.of { own.transaction { queries.call } }.queries
      RUBY
      assert_equal %w[3 3 3], output.split
    end

    def test_sequels_writes_are_seen_in_a_shared_database_and_its_values_stay_out_of_findings
      writes, *shapes = with_gems(<<~RUBY, work: true).lines(chomp: true)
        require "bundler/setup"
        require "sequel"
        require "#{PROBE}/railgauge_probe/database/sql_shape"
        RailgaugeProbe::Work.report
        Sequel.mock(host: "postgres")[:items].insert(n: 1)
        p RailgaugeProbe::Work.report["writes"]
        users = Sequel.mock(host: "mysql")[:users]
        queries = [Sequel.lit("'it\\\\'s private'"), Sequel.blob("key")].map { |value| users.where(a: value).sql }
        puts queries.map { |sql| RailgaugeProbe::Database::SqlShape.of(sql) }
      RUBY
      assert_equal '["write to items"]', writes
      assert_equal ["SELECT * FROM `users` WHERE (`a` = ?)"] * 2, shapes
    end

    def test_the_programs_own_block_is_no_database_time_with_sequel_or_a_bare_driver
      output = with_gems(<<~RUBY, mode: "latency", database_latency: 0.005)
        #{SPENT}
        RailgaugeProbe::Spending.watch
        require "sqlite3"
        bare = SQLite3::Database.new(":memory:")
        p spent { bare.execute("SELECT 1") { bare.execute("SELECT 2") && sleep(0.5) } }
        require "sequel"
        db = Sequel.sqlite.tap { |connected| connected.get(1) }
        p spent { db["SELECT 1"].each { db.get(2) && sleep(0.5) } }
      RUBY
      spent = output.lines.map { |line| JSON.parse(line) }
      assert_equal [2, 2], spent.map(&:first)
      spent.each { |_queries, seconds| assert_includes 0.008..0.5, seconds }
    end

    def test_under_load_sqlites_lock_is_not_held_through_the_waits_of_a_transaction
      output = with_gems(<<~RUBY, mode: "throughput", database_latency: 0.02)
        require "bundler/setup"
        require "sqlite3"
        SQLite3::Database.new("shop.db").execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE items (n)")
        users = Array.new(3) do
          Thread.new(SQLite3::Database.new("shop.db")) do |db|
            started = Time.now
            db.transaction { db.execute("INSERT INTO items VALUES (?)", db.execute("SELECT count(*) FROM items")[0]) }
            Time.now - started
          end
        end
        puts users.map(&:value).min
      RUBY
      assert_operator Float(output), :>, 4 * 0.019
    end

    def test_under_a_fiber_scheduler_other_fibers_run_during_a_wait
      output = with_gems(<<~RUBY, mode: "throughput", database_latency: 0.2)
        require "bundler/setup"
        require "sqlite3"
        class Scheduler
          %i[block unblock io_wait].each { |hook| define_method(hook) { |*| } }
          def kernel_sleep(seconds) = Fiber.yield(seconds)
        end
        Fiber.set_scheduler(Scheduler.new)
        users = Array.new(2) { Fiber.new(blocking: false) { SQLite3::Database.new(":memory:").execute("SELECT 7") } }
        sleep(users.map(&:resume).max + 0.01)
        p users.map(&:resume)
      RUBY
      assert_equal "[[[7]], [[7]]]\n", output
    end

    def test_a_jobs_round_trips_are_delayed_and_prove_the_setting
      need("Redis", System::Executable.find("redis-server"))
      gems = %(gem "puma"\ngem "sqlite3", "~> 1.7.3"\n#{JobApps::SIDEKIQ})
      write("app/Gemfile", %(source "https://rubygems.org"\n#{gems}))
      folder = app("QueryJob.perform_async\n#{OK}", before: <<~RUBY)
        %w[sidekiq sqlite3].each { |library| require library }
        class QueryJob
          include Sidekiq::Job
          def perform = SQLite3::Database.new(":memory:").execute("SELECT 1")
        end
      RUBY
      done = compare(folder, "default", "--database-latency", "20ms", *QUICK)
      assert_operator stored.rounds.first.reading("default", "job_time"), :>, 0.019
      assert_equal [0.02], done.setups.map { |setup| setup["database_latency"] }
    end

    private

    def with_gems(program, env: {}, **settings)
      command = probed_command(program, entry: "railgauge_guest.rb", **settings)
      whole_env = command.env.merge(DatabaseGems.shared, env)
      outcome = System::Child.capture(command.with(env: whole_env), timeout_seconds: 120)
      assert outcome.success, outcome.output
      outcome.output
    end
  end
end
