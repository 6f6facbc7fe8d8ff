# frozen_string_literal: true

require "test_helper"

module Railgauge
  class MysqlTest < Test
    include CommandCase
    include MysqlCase
    include SmallRails

    # Each of these would reach the user's own data.
    WAYS = <<~'RUBY'
      require "sequel"
      %w[mysql2 trilogy].each { |name| require name }
      login = {username: "app", password: "p@ss word"}
      servers = [{host: "127.0.0.1", port: ENV["PORT"].to_i}, {socket: ENV["SOCKET"]}]
      clients = [Mysql2::Client, Trilogy].product(servers).map { |driver, server| driver.new(**login, **server) }
      clients.each do |client|
        client.query("/* tag */ INSERT INTO `shop` . items VALUES (1)")
        client.query("USE shop")
        client.query("INSERT INTO items VALUES (1)")
        client.select_db("other")
        client.query("INSERT INTO items VALUES (1)")
      end
      clients.first.prepare("INSERT INTO shop.items VALUES (?)").execute(1)
      Mysql2::Client.new(default_file: "my.cnf", **login, **servers.first).query("INSERT INTO items VALUES (1)")
      %w[mysql2 trilogy].each do |adapter|
        Sequel.connect(adapter:, database: "shop", **login, **servers.first)[:items].insert(1)
      end
      sums = %w[shop other].map { |name| clients.last.query("SELECT SUM(n) FROM #{name}.items").first.first }
      raise sums.inspect unless sums == [12, 4]
    RUBY

    def test_an_app_on_mysql2_has_each_revision_s_schema_and_leaves_nothing_after_a_kill
      use_shop
      entry = "{adapter: mysql2, socket: #{@server.socket}, username: app, password: p@ss word, database: shop}"
      rails(<<~RUBY, database: entry, gems: ["mysql2"])
        sql.execute("INSERT INTO items VALUES (1)")
        rows = sql.select_values("SELECT n FROM items").tally
        raise "wrong data" unless rows[0] == 1 && rows[1] < 70
        raise "wrong schema" unless sql.index_exists?(:items, :n) == Rails.root.join("db/migrate").exist?
      RUBY
      git("init", "-q")
      commit
      migration(1, "add_index(:items, :n)")
      commit
      shop_experiment("users: 1", variants: "{a: {ref: HEAD~1}, b: {ref: HEAD}}")
      File.write("#{scratch}/railgauge.yml", File.read("#{scratch}/railgauge.yml").sub("exactly: 2", "exactly: 30"))
      killed = start("run", "--out", "run")
      eventually("a round") { killed.status || round_files.any? }
      assert_nil killed.status, killed.err
      killed.signal(:KILL)
      eventually("the copies' end", seconds: 60) { @server.databases == ["shop"] }
      assert_equal ["interleaved"], stored.pilots.map(&:schedule)
      assert_equal %w[items 0], in_shop("SHOW TABLES; SELECT n FROM items")
    end

    # Rails merges DATABASE_URL over the entry, whose socket and password are wrong. No argument may show the right one.
    def test_setup_fills_a_missing_database_from_structure_sql_on_mysql_through_trilogy
      use_server(:mysql)
      @server.query("DROP DATABASE shop")
      entry = "{adapter: trilogy, socket: #{scratch}/none.sock, password: other, database: shop_production}"
      config = "config.active_record.schema_format = :sql; ENV['PATH'] = '#{scratch}/bin:' + ENV['PATH']"
      rails(<<~RUBY, database: entry, gems: ["trilogy"], config:)
        sql.execute("INSERT INTO items VALUES (1)")
        raise "wrong data" unless sql.select_values("SELECT n FROM items WHERE n <> 1") == [2]
        raise "no dump" unless Rails.root.join("db/structure.sql").read.include?("ENGINE=InnoDB")
      RUBY
      write("shop/db/structure.sql", "CREATE TABLE items (n int);\nINSERT INTO shop.items VALUES (2);\n")
      spy = write("bin/mysql", %(#!/bin/sh\ncase "$*" in (*p@ss*) exit 9;; esac\nexec mariadb "$@"\n))
      File.chmod(0o755, spy)
      env = {DATABASE_URL: @server.url("shop", adapter: "trilogy", login: "app"), DISABLE_DATABASE_ENVIRONMENT_CHECK: 1}
      shop_experiment("setup: 'rake db:drop db:create db:schema:load db:schema:dump', env: #{JSON.generate(env)}",
        variants: "{a: }")
      railgauge("run", "--out", "run", env: {"MYSQL_PWD" => "p@ss word"})
      assert_nothing_refused
      assert_empty @server.databases
    end

    def test_no_way_of_naming_the_original_reaches_it_under_either_guard
      use_shop(grants: ['`railgauge\_%`.*', "other.*"])
      in_shop("CREATE DATABASE other; CREATE TABLE other.items SELECT * FROM items")
      write("shop/my.cnf", "[client]\ndatabase=shop\n")
      ways_experiment(WAYS)
      [{}, {"RAILGAUGE_FENCE" => "probe"}].each { |fence| railgauge("run", env: fence) }
      assert_equal [%w[other shop], %w[0 0]], [@server.databases, in_shop("SELECT * FROM items, other.items")[0].split]
    end

    def test_variants_that_differ_in_their_driver_start_from_the_same_rows
      use_shop
      variants = %w[mysql2 trilogy].to_h { |driver| [driver, {env: {DATABASE_URL: shop_url(driver)}}] }
      write("shop/seed.rb", 'require "sequel"; Sequel.connect(ENV["DATABASE_URL"])[:items].insert(rand(1..10**9))')
      ways_experiment("", variants:, setup: "ruby seed.rb")
      experiment = Config::ExperimentFile.load("#{scratch}/railgauge.yml")

      rows = Measuring::Script::Driver.open(experiment.workloads.first, experiment, notify: proc {}) do |driver|
        driver.prepare
        driver.slots.each(&:reset).map do |slot|
          @server.query("SELECT n FROM items", database: slot.resources.env["DATABASE_URL"][/railgauge_\w+/])
        end
      end

      assert_equal [2, 1], [rows.first.size, rows.uniq.size]
      assert_equal ["shop"], @server.databases
    end

    def test_a_shared_database_is_written_to_itself
      use_shop
      ways_experiment(<<~RUBY, shared_database: true, reset: [["mariadb", *client_options, "-e", "TRUNCATE items"]])
        require "sequel"
        Sequel.connect(ENV["DATABASE_URL"])[:items].insert(1)
      RUBY
      railgauge("run")
      assert_equal [["shop"], ["1"]], [@server.databases, in_shop("SELECT n FROM items")]
    end

    private

    def client_options = ["--no-defaults", "-h127.0.0.1", "-P#{@server.port}", "-uapp", "-pp@ss word", "shop"]

    def use_shop(**options)
      use_server(**options)
      in_shop("CREATE TABLE items (n int); INSERT INTO items VALUES (0)")
    end

    def ways_experiment(code, variants: {a: {}}, **settings)
      write("shop/Gemfile", %(#{GEMFILE}gem "sequel"\n))
      write("shop/bench.rb", "#{code}run_benchmark { }\n")
      env = {PORT: @server.port, SOCKET: @server.socket}
      env[:DATABASE_URL] = shop_url("trilogy") if settings[:shared_database]
      shop = {script: "shop/bench.rb", dir: "shop", iterations: 2, warmup: 0, env:, **settings}
      write("railgauge.yml", JSON.pretty_generate({rounds: {exactly: 2}, workloads: {shop:}, variants:}))
    end
  end
end
