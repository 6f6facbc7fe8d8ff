# frozen_string_literal: true

require "test_helper"

module Railgauge
  class PostgresTest < Test
    include CommandCase
    include SmallRails

    def test_the_users_own_database_is_copied_and_stays_as_it_was_after_a_kill
      with_shop do |server|
        write("shop/more.rb", <<~RUBY)
          require "./config/environment"
          ActiveRecord::Base.connection.execute("INSERT INTO items VALUES (2)")
        RUBY
        shop_experiment("setup: ruby more.rb, env: {BUNDLE_WITH: postgresql}")
        assert_equal "interleaved", railgauge("run", "--format", "json").json.dig("workloads", 0, "schedule")
        killed = start("run")
        eventually("a round") { killed.err.include?("round 1") }
        killed.signal(:KILL)
        eventually("the copies' end", seconds: 30) { server.databases == %w[postgres shop] }
        assert_equal ["0"], server.query("SELECT n FROM items", database: "shop")
      end
    end

    def test_init_uses_a_copy_of_the_development_database
      with_shop do |server|
        write("shop/config/database.yml", <<~YAML)
          development: {adapter: postgresql, host: 127.0.0.1, port: #{server.port}, username: tester, database: shop}
          production:
            primary: &primary {adapter: postgresql, username: absent, database: shop_production}
            cache: {<<: *primary, database: shop_production_cache, migrations_paths: db/cache_migrate}
        YAML
        write("shop/Gemfile", File.read("#{scratch}/shop/Gemfile").sub(", optional: true", ""))
        write("shop/bin/rails", <<~RUBY)
          #!/usr/bin/env ruby
          APP_PATH = File.expand_path("config/application")
          require "rails/commands"
        RUBY
        write("shop/config/routes.rb", "Rails.application.routes.draw { root 'pages#show' }")
        controller('raise "wrong data" unless sql.select_values("SELECT n FROM items") == [0]')
        assert_match(/ok +pages_show/, railgauge("init", "shop").out)
        tables = server.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'", database: "shop")
        assert_equal [%w[postgres shop], ["items"]], [server.databases, tables]
      end
    end

    def test_a_command_with_no_gemfile_gets_copies_as_an_app_does
      need("the system's gems", system(RbConfig.ruby, "-rpg", "-rredis", "-rsqlite3", "-e", "", err: File::NULL))
      redis = UserThings.new("#{scratch}/user")
      sqlite = write("elsewhere/job.db", "")
      with_shop do |server|
        write("tools/job.rb", <<~RUBY)
          %w[pg redis sqlite3].each { |name| require name }
          postgres = PG.connect("#{server.url("shop")}")
          postgres.exec("INSERT INTO items VALUES (1)")
          raise "stale rows" unless postgres.exec("SELECT n FROM items ORDER BY n").column_values(0) == %w[0 1]
          raise "a stale cache" unless Redis.new(url: "redis://127.0.0.1:#{redis.port}").incr("runs") == 1
          SQLite3::Database.new("#{sqlite}").execute("CREATE TABLE items (n)")
        RUBY
        job = {command: "ruby job.rb", dir: "tools", iterations: 1}
        write("railgauge.yml", JSON.generate({rounds: {exactly: 2}, workloads: {job:}, variants: {a: {}}}))
        railgauge("run")
        assert_equal ["0"], server.query("SELECT n FROM items", database: "shop")
      end
      assert_equal [false, ""], [redis.reached?, File.read(sqlite)]
    ensure
      redis&.close
    end

    def test_setup_cannot_drop_the_users_database
      with_shop do |server|
        shop_experiment("setup: rake db:drop, env: {BUNDLE_WITH: postgresql, DISABLE_DATABASE_ENVIRONMENT_CHECK: 1}")
        assert_match(/leave db:create, db:drop/, railgauge("run", status: 2).err)
        assert_equal %w[postgres shop], server.databases
      end
    end

    # Rails merges DATABASE_URL over the entry, whose host is a listener of the test's.
    def test_only_the_copy_is_dialled_and_it_has_the_original_s_settings
      with_shop do |server|
        production = TCPServer.new("127.0.0.2", 0)
        server.query(<<~SQL)
          CREATE ROLE app LOGIN CREATEDB; ALTER DATABASE shop OWNER TO app;
          ALTER DATABASE shop SET search_path = "$user", "a, b", public;
          ALTER DATABASE shop SET log_statement = 'ddl';
          ALTER ROLE app IN DATABASE shop SET work_mem = '7MB';
          ALTER ROLE tester IN DATABASE shop SET work_mem = '9MB'
        SQL
        server.query("ALTER TABLE items OWNER TO app", database: "shop")
        entry = "{adapter: postgresql, host: 127.0.0.2, port: #{production.addr[1]}, database: shop_production}"
        rails(<<~RUBY, database: entry, config: "config.active_record.schema_format = :sql")
          sql.reconnect!
          seen = ["SHOW search_path", "SHOW work_mem", "TABLE items", "TABLE loaded"].map { sql.select_values(_1) }
          raise seen.inspect unless seen == [['"$user", "a, b", public'], ["7MB"], [0, 2], []]
          raise "relayed" unless sql.raw_connection.socket_io.remote_address.unix_path.include?(".s.PGSQL")
        RUBY
        write("shop/db/structure.sql", "CREATE TABLE public.loaded (n int);")
        env = {BUNDLE_WITH: "postgresql", DATABASE_URL: "postgresql:///shop?username=app", **variables(server, "app")}
        setup = ["psql shop -c 'INSERT INTO items VALUES (2)'", "rake db:schema:load"]
        shop_experiment("setup: #{setup}, env: #{JSON.generate(env)}", variants: "{a: }")
        railgauge("run", "--out", "run")
        assert_nothing_refused
        assert_nil production.wait_readable(0)
        assert_equal [%w[postgres shop], ["0"]], [server.databases, server.query("TABLE items", database: "shop")]
      ensure
        production&.close
      end
    end

    # The replicas' host is a listener of the test's. No entry is named primary, and no queue's database exists.
    def test_replicas_shards_and_a_missing_database_while_a_console_is_open
      with_shop do |server|
        replica = TCPServer.new("127.0.0.2", 0)
        url = server.add_role("app", "CREATEDB", database: "shop")
        server.query("CREATE DATABASE shop_two TEMPLATE shop")
        %w[shop shop_two].each { |database| server.query("GRANT SELECT ON items TO app", database:) }
        several_databases("{adapter: postgresql, replica: true, host: 127.0.0.2, port: #{replica.addr[1]}}")
        env = {BUNDLE_WITH: "postgresql", DATABASE_URL: url, TWO_DATABASE_URL: "#{url}_two"}
        shop_experiment("setup: rake db:prepare, env: #{JSON.generate(env)}")
        server.console("shop") do |console|
          assert_equal "interleaved", railgauge("run", "--format", "json").json.dig("workloads", 0, "schedule")
          assert_equal "1", console.call("SELECT count(*) FROM items")
        end
        assert_nil replica.wait_readable(0)
        assert_equal %w[postgres shop shop_two], server.databases
        assert_equal ["0"], server.query("TABLE items", database: "shop_two")
      ensure
        replica&.close
      end
    end

    def test_the_pg_gem_cannot_drop_the_original
      with_shop do |server|
        write("shop/bench.rb", "require 'pg'\nPG.connect(ENV['DATABASE_URL']).exec('DROP DATABASE shop')\n")
        env = {BUNDLE_WITH: "postgresql", DATABASE_URL: server.url("shop")}
        script_experiment(env:, allow: ["localhost:#{server.port}"])
        assert_match(/lets no trial create, alter or drop the database "shop"/, railgauge("run", status: 3).err)
        assert_equal %w[postgres shop], server.databases
      end
    end

    def test_libpq_s_variables_and_services_lead_to_a_copy_under_both_guards
      with_shop do |server|
        server.query("CREATE DATABASE second TEMPLATE shop")
        services = write("services", "[second]\nhost=127.0.0.1\nport=#{server.port}\nuser=tester\ndbname=second\n")
        write("shop/bench.rb", <<~RUBY)
          require "pg"
          [PG.connect, PG.connect("service=second")].each do |connection|
            connection.exec("INSERT INTO items VALUES (1)")
            raise "wrong data" unless connection.exec("TABLE items").column_values(0) == %w[0 1]
          end
          run_benchmark { }
        RUBY
        env = {BUNDLE_WITH: "postgresql", PGDATABASE: "shop", PGSERVICEFILE: services, **variables(server, "tester")}
        script_experiment(env:)
        [{}, {"RAILGAUGE_FENCE" => "probe"}].each { |fence| railgauge("run", env: fence) }
        assert_equal [["0"]] * 2, %w[shop second].map { |database| server.query("TABLE items", database:) }
      end
    end

    def test_a_shared_database_opens_its_own_server_alone
      with_shop do |server|
        other = TCPServer.new("127.0.0.2", server.port)
        write("shop/bench.rb", <<~RUBY)
          require "pg"
          require "socket"
          PG.connect(ENV["DATABASE_URL"]).exec("INSERT INTO items VALUES (1)")
          TCPSocket.new("127.0.0.2", #{server.port}) rescue nil
          run_benchmark { }
        RUBY
        by_socket = "postgresql://tester@/shop?host=#{server.folder}&port=#{server.port}"
        [server.url("shop"), by_socket].each do |url|
          env = {BUNDLE_WITH: "postgresql", DATABASE_URL: url}
          script_experiment(env:, shared_database: true, reset: [["psql", url, "-c", "TRUNCATE items"]])
          railgauge("run")
          assert_equal ["1"], server.query("TABLE items", database: "shop")
        end
        assert_nil other.wait_readable(0)
      ensure
        other&.close
      end
    end

    def test_the_forum_runs_on_copies_that_are_dropped_afterwards
      need("PostgreSQL", PostgresServer.programs)
      PostgresServer.open do |server|
        done = compare("forum", "default", "default", *QUICK, env: {"DATABASE_URL" => server.url("postgres")})
        assert_equal ["interleaved", true], [stored.pilots.first.schedule, done.setups.first["gems"].key?("pg")]
        assert_equal ["postgres"], server.databases
        assert_empty server.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
      end
    end

    private

    def several_databases(replica)
      rails(<<~RUBY, database: <<~YAML.gsub(/^(?=.)/, "  "))
        ask = ->(shard, role, sql) { Sharded.connected_to(shard:, role:) { Sharded.connection.execute(sql).values } }
        %i[one two].each do |shard|
          number = rand(1..2**30)
          ask.(shard, :writing, "INSERT INTO items VALUES (\#{number})")
          found = %i[one two].select { |other| ask.(other, :reading, "SELECT n FROM items").include?([number]) }
          raise "\#{shard}'s row is in \#{found}" unless found == [shard]
        end
        Queued.connection.execute("INSERT INTO jobs DEFAULT VALUES")
      RUBY

        main: {adapter: postgresql, database: shop_production}
        main_replica: #{replica}
        two: {adapter: postgresql, migrations_paths: db/none}
        follower: #{replica}
        queue: {url: "<%= ENV['DATABASE_URL'] %>_queue", migrations_paths: db/none}
      YAML
      write("shop/db/queue_schema.rb", "ActiveRecord::Schema[7.2].define(version: 1) { create_table :jobs }")
      shards = "{one: {writing: :main, reading: :main_replica}, two: {writing: :two, reading: :follower}}"
      {"Sharded" => "shards: #{shards}", "Queued" => "database: {writing: :queue}"}.each do |name, databases|
        write("shop/app/models/#{name.downcase}.rb", <<~RUBY)
          class #{name} < ActiveRecord::Base
            self.abstract_class = true
            connects_to #{databases}
          end
        RUBY
      end
    end

    def variables(server, user) = {PGHOST: server.folder, PGPORT: server.port.to_s, PGUSER: user}

    def script_experiment(**settings)
      shop = {script: "shop/bench.rb", dir: "shop", iterations: 2, warmup: 0, **settings}
      write("railgauge.yml", JSON.pretty_generate({rounds: {exactly: 2}, workloads: {shop:}, variants: {a: {}}}))
    end

    def with_shop
      need("PostgreSQL", PostgresServer.programs)
      PostgresServer.open do |server|
        server.query("CREATE DATABASE shop")
        server.query("CREATE TABLE items (n int); INSERT INTO items VALUES (0)", database: "shop")
        rails(<<~RUBY, database: "{url: '#{server.url("shop")}'}")
          sql.execute("INSERT INTO items VALUES (1)")
          rows = sql.select_values("SELECT n FROM items").tally
          raise "wrong data" unless rows[0] == 1 && rows[2] == 1 && rows[1] < 70
        RUBY
        yield server
      end
    end
  end
end
