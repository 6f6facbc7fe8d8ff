# frozen_string_literal: true

require_relative "probe_case"

module Railgauge
  # The drivers here are stand-ins that print where they would connect. test/system has the real ones.
  class ProbeGuardsTest < Test
    include ProbeCase

    PG = <<~RUBY
      module PG
        class Connection
          def self.parse_connect_args(text) text end
          def self.conndefaults() [{keyword: "port", val: "5432"}, {keyword: "dbname", val: ENV["PGDATABASE"]}] end
        end
      end
    RUBY
    SQLITE = "module SQLite3; class Database; def initialize(file) puts file end; end; end"
    REDIS = <<~RUBY
      class Redis
        class Client
          def initialize(options = {}) puts options.values.join(" ") end
          {host: "cache.invalid", port: 1, path: nil}.each { |name, value| define_method(name) { value } }
        end
      end
    RUBY
    MYSQL = "module Mysql2; class Client; def initialize(*) puts 'connected' end; end; end"

    def test_a_guard_that_waits_is_listed_under_every_namespace_that_it_guards
      missing = run_probed(<<~RUBY, guard: "kernel", database_urls: "DATABASE_URL")
        guards = RailgaugeProbe::Guards
        waiting = guards::WAITING.dup
        waiting.values.flatten.uniq.each do |file|
          before = guards::TABLE.keys
          guards.load_files([file])
          added = (guards::TABLE.keys - before).map { |name| name.split("::").first }
          puts file if added.empty? && file != "shared_cache"
          puts added.reject { |namespace| waiting.fetch(namespace, []).include?(file) }
        end
      RUBY
      assert_empty missing.split
    end

    def test_a_sqlite_file_outside_the_app_is_copied_once_with_its_log
      original = write("data/app.db", "rows")
      write("data/app.db-wal", "log")
      copy = use(SQLITE, "SQLite3::Database.new(#{original.inspect})")
      assert_equal "#{scratch}/outside", File.dirname(copy)
      assert_equal %w[rows log], [File.read(copy), File.read("#{copy}-wal")]

      File.write(copy, "more rows")
      assert_equal "file:#{copy}?mode=rw", use(SQLITE, "SQLite3::Database.new('file:#{original}?mode=rw')")
      assert_equal "more rows", File.read(copy)
    end

    def test_a_sqlite_database_that_is_private_already_is_left_alone
      names = ["db/app.db", ":memory:", "file:/shared?mode=memory"]
      assert_equal names.join("\n"), use(SQLITE, "#{names}.each { |name| SQLite3::Database.new(name) }")
    end

    def test_postgres_is_sent_to_the_copy
      call = "puts PG::Connection.parse_connect_args(\"host=db dbname='my app'\")"
      database_copies = ["PostgreSQL", "db|5432|my app", "my app", "copy_1", "/here", "5433", "", "false"]
      assert_equal "host=db dbname='my app' dbname='copy_1' host='/here' hostaddr='' port='5433'",
        use(PG, call, database_copies:)

      call = "puts PG::Connection.parse_connect_args('postgres://me@localhost:5433/my%20app')"
      assert_equal "postgres://me@localhost:5433/my%20app?dbname=copy_1&host=%2Fhere&hostaddr=&port=5433",
        use(PG, call, database_copies:)
    end

    def test_every_server_of_a_url_is_seen
      assert_equal "refused", use(PG, "PG::Connection.parse_connect_args('postgres://[::1]:1,db.invalid:2/app')")
      assert_equal "::1,db.invalid|1,2|app", events("copy_wanted").first["original"]
    end

    def test_a_database_that_is_named_after_a_copy_is_asked_for_by_its_original_s_name
      database_copies = %w[PostgreSQL key shop copy_1 localhost 5432 127.0.0.1 false]
      assert_equal "refused", use(PG, "PG::Connection.parse_connect_args('dbname=copy_1_queue')", database_copies:)
      assert_equal "shop_queue", events("copy_wanted").first.dig("connection", "dbname")
    end

    def test_a_watched_program_changes_no_other_database_and_a_timed_one_is_not_wrapped
      driver = PG + <<~RUBY
        class PG::Connection
          def db() "copy_1" end
          def exec(sql) print sql[0] end
        end
        PG::Connection.prepend(Module.new { def exec(sql) super end })
        class PG::Connection; end
      RUBY
      calls = '["SELECT 1", "ALTER DATABASE copy_1", "DROP DATABASE shop"].each { |sql| PG::Connection.new.exec(sql) }'
      database_copies = %w[PostgreSQL key shop copy_1 localhost 5432 127.0.0.1 false]
      assert_equal "SArefused", use(driver, calls, database_copies:, watch_writes: true)
      assert_equal ["localhost:5432", "shop"], events("refused").first.values_at("target", "database")
      assert_equal "SAD", use(driver, calls, database_copies:)
    end

    def test_a_postgres_database_without_a_copy_is_asked_for
      assert_equal "refused", use(PG, "PG::Connection.parse_connect_args('port=5433 dbname=app')")
      wanted = events("copy_wanted").first
      assert_equal ["PostgreSQL database", "|5433|app"], wanted.values_at("kind", "original")
      assert_equal({"port" => "5433", "dbname" => "app"}, wanted["connection"])
    end

    def test_the_guard_vouches_while_it_connects_to_a_copy_and_at_no_other_time
      driver = PG + <<~RUBY
        class PG::Connection
          def self.vouchers() Dir.entries(RailgaugeProbe::FOLDER).grep(/voucher/).size end
          def self.connect_to_hosts(text) parse_connect_args(text); print vouchers end
        end
      RUBY
      calls = <<~RUBY
        PG::Connection.connect_to_hosts("host=localhost dbname=shop")
        PG::Connection.connect_to_hosts("host=localhost dbname=shared port=7")
        PG::Connection.parse_connect_args("dbname=shop")
        print PG::Connection.vouchers
        PG::Connection.connect_to_hosts("dbname=shop replication=true")
      RUBY
      skip("only Linux has the kernel's fence") unless File.exist?("/proc/thread-self")
      database_copies = %w[PostgreSQL key shop copy_1 localhost 5432 127.0.0.1 false]
      settings = {guard: "kernel", shared_database: true, reachable: "localhost:7", database_copies:}
      assert_equal "100refused", use(driver, calls, **settings)
    end

    def test_an_adapter_with_no_guarded_driver_is_refused_where_nothing_else_would_stop_it
      pool = <<~RUBY
        module ActiveRecord; module ConnectionAdapters
          class ConnectionPool < Struct.new(:configuration_hash)
            def db_config() self end
            def new_connection() print configuration_hash[:adapter], " " end
          end
        end; end
      RUBY
      calls = <<~RUBY
        %w[postgis sqlserver strange].each do |adapter|
          begin
            ActiveRecord::ConnectionAdapters::ConnectionPool.new({adapter: adapter, host: "db.invalid"}).new_connection
          rescue RailgaugeProbe::Guards::Refused
          end
        end
      RUBY
      assert_equal "postgis strange ", use(pool, calls, guard: "kernel")
      assert_equal "postgis ", use(pool, calls, guard: "probe", shared_database: true, reachable: "localhost:1")
      shared = {guard: "probe", shared_database: true, reachable: "db.invalid:1"}
      assert_equal "postgis sqlserver strange ", use(pool, calls, **shared)
    end

    def test_a_database_that_cannot_be_copied_is_reached_only_if_it_is_shared
      assert_equal "refused", use(MYSQL, "Mysql2::Client.new")
      shared = {shared_database: true, reachable: "localhost:7003"}
      assert_equal "connected", use(MYSQL, "Mysql2::Client.new('port' => 7003)", **shared)
      assert_equal "refused", use(MYSQL, "Mysql2::Client.new(host: 'db.invalid', port: 7003)", **shared)

      mongo = "module Mongo; class Client; def initialize(*) end; end; end"
      assert_equal "refused", use(mongo, "Mongo::Client.new")
      assert_equal "MongoDB database", events("copy_wanted").first["kind"]
    end

    def test_redis_is_sent_to_the_trials_server_with_its_database_number
      call = "Redis::Client.new(url: 'redis://cache.invalid/3', password: 'secret', timeout: 5)"
      assert_equal "5 redis://127.0.0.1:7001/3", use(REDIS, call, Redis_port: 7001)
      shared = {shared_cache: true, reachable: "cache.invalid:1"}
      assert_equal "redis://cache.invalid/3 secret 5", use(REDIS, call, **shared)
      assert_equal "redis://cache.invalid/3 secret 5\nrefused", use(REDIS, call, shared_cache: true)
      assert_equal ["cache.invalid:1"], events("copy_wanted").first["addresses"]
      assert_equal "refused", use(REDIS, call)
    end

    def test_memcached_is_sent_to_the_trials_server
      dalli = "module Dalli; class Client; def initialize(servers, options) puts servers, options.keys end; end; end"
      call = "Dalli::Client.new('cache.invalid', username: 'me', compress: true)"
      assert_equal "127.0.0.1:7002\ncompress", use(dalli, call, memcached_port: 7002)

      servers = "'a.invalid,[::1]:2:9', 'memcached://me:secret@b.invalid:3', '#{write("socket", "")}:9'"
      assert_equal "refused", use(dalli, "Dalli::Client.new([#{servers}], {})", shared_cache: true)
      wanted = events("copy_wanted").first["addresses"]
      assert_equal ["a.invalid:11211", "[::1]:2", "b.invalid:3", "#{scratch}/socket"], wanted
    end

    def test_a_shared_cache_gets_a_namespace
      store = rails_cache("class Store; def initialize(options = nil) puts options[:namespace] end; end")
      assert_equal "trial-1", use(store, "ActiveSupport::Cache::Store.new", shared_cache: true, namespace: "trial-1")
    end

    def test_a_file_cache_outside_the_app_gets_a_private_folder
      store = rails_cache("class FileStore; def initialize(folder) puts folder end; end")
      folder = use(store, "ActiveSupport::Cache::FileStore.new('#{scratch}/shared/cache')")
      assert_equal "#{scratch}/outside", File.dirname(folder)
    end

    def test_mail_is_dropped
      mail = "module Mail; class Message; def delivery_method(*) raise 'sent' end; end; end"
      assert_empty use(mail, "Mail::Message.new.delivery_method.deliver!(:message)")
    end

    def test_guards_hold_where_tracing_would_stop_the_jit
      assert_equal "refused", use(MYSQL, "Mysql2::Client.new", slow_jit: true)
    end

    def test_guards_hold_when_the_app_patches_the_same_method
      patch = "class Mysql2::Client; alias plain initialize; def initialize(*) plain end; end"
      assert_equal "refused", use("#{MYSQL}\n#{patch}", "Mysql2::Client.new")
    end

    def test_a_class_and_a_method_may_have_several_guards
      program = <<~RUBY
        [:open, :open, :close].each_with_index do |name, number|
          RailgaugeProbe::Guards.wrap("Door", name) { |original, (text), _block| original.call("\#{text} \#{number}") }
        end
        require #{write("slot/door.rb", "class Door; def open(text) puts text end; alias close open; end").inspect}
        require #{write("slot/again.rb", "class Door; end").inspect}
        Door.new.open("open")
        Door.new.close("close")
      RUBY
      assert_equal "open 1 0\nclose 2\n", run_probed(program)
    end

    private

    def rails_cache(source) = "module ActiveSupport; module Cache; #{source}; end; end"

    # What the call printed once the driver had loaded, or "refused".
    def use(driver, call, **settings)
      program = <<~RUBY
        require #{write("slot/driver.rb", driver).inspect}
        begin
          #{call}
        rescue RailgaugeProbe::Guards::Refused
          puts "refused"
        end
      RUBY
      run_probed(program, **settings).chomp
    end
  end
end
