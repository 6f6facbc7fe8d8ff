# frozen_string_literal: true

require "test_helper"

module Railgauge
  class PostgresTest < Test
    include CommandCase
    include SmallRails

    def test_the_users_own_database_is_copied_and_stays_as_it_was_after_a_kill
      with_shop do |server|
        write("shop/more.rb", "require './config/environment'\nActiveRecord::Base.connection.execute('INSERT INTO items VALUES (2)')")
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
        port = server.url("shop")[/:(\d+)/, 1]
        write("shop/config/database.yml", <<~YAML)
          development: {adapter: postgresql, host: 127.0.0.1, port: #{port}, username: tester, database: shop}
          production:
            primary: {adapter: postgresql, username: absent, database: shop_production}
            cache: {adapter: postgresql, username: absent, database: shop_production_cache, migrations_paths: db/cache_migrate}
        YAML
        write("shop/Gemfile", File.read("#{scratch}/shop/Gemfile").sub(", optional: true", ""))
        write("shop/bin/rails", "#!/usr/bin/env ruby\nAPP_PATH = File.expand_path('config/application')\nrequire 'rails/commands'\n")
        write("shop/config/routes.rb", "Rails.application.routes.draw { root 'pages#show' }")
        controller('raise "wrong data" unless sql.select_values("SELECT n FROM items") == [0]')
        assert_match(/ok +pages_show/, railgauge("init", "shop").out)
        assert_equal [%w[postgres shop], ["items"]], [server.databases, server.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'", database: "shop")]
      end
    end

    def test_setup_cannot_drop_the_users_database
      with_shop do |server|
        shop_experiment("setup: rake db:drop, env: {BUNDLE_WITH: postgresql, DISABLE_DATABASE_ENVIRONMENT_CHECK: 1}")
        assert_match(/leave db:create, db:drop/, railgauge("run", status: 2).err)
        assert_equal %w[postgres shop], server.databases
      end
    end

    def test_a_database_on_another_host_is_refused
      rails("sql.tables", database: "{adapter: postgresql, host: db.invalid, database: shop}")
      shop_experiment("env: {BUNDLE_WITH: postgresql}")
      assert_match(/on another host.*shared_database: true/m, railgauge("run", status: 2).err)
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

    def with_shop
      need("PostgreSQL", PostgresServer.programs)
      PostgresServer.open do |server|
        server.query("CREATE DATABASE shop")
        server.query("CREATE TABLE items (n int); INSERT INTO items VALUES (0)", database: "shop")
        rails(<<~RUBY, database: "{url: '#{server.url("shop")}'}")
          sql.execute("INSERT INTO items VALUES (1)")
          raise "wrong data" unless sql.select_values("SELECT n FROM items").tally.then { |rows| rows[0] == 1 && rows[2] == 1 && rows[1] < 70 }
        RUBY
        yield server
      end
    end
  end
end
