# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Whole preparations, one run after another.
  class SetupCacheTest < Test
    include CachedSteps
    include MysqlCase
    include NativeGem
    include Repository

    SEEDS = <<~'RUBY'
      require "./connect"
      run "CREATE TABLE IF NOT EXISTS items (id serial PRIMARY KEY, name text)"
      run "INSERT INTO items (name) VALUES ('Café #{rand}'), (NULL), ('gone')"
      run "DELETE FROM items WHERE name = 'gone'"
    RUBY
    # The new row shows where the table's counter stands.
    DUMP = <<~RUBY
      require "./connect"
      run "INSERT INTO items (name) VALUES ('new')"
      File.write("dump", run("SELECT * FROM items").inspect)
    RUBY
    REVISIONS = %w[HEAD~1 HEAD].map { |ref| Variant.new(name: ref, ref:) }.freeze

    def test_a_build_moves_to_the_next_run_and_a_new_commit_builds_only_what_it_changed
      write("gem/run.rb", "")
      [10, 20].each { |count| native_gem("gem", count:) && commit_all("gem") }
      workload = Workload.script("spin", "#{scratch}/gem/run.rb", root: "#{scratch}/gem", bundled: false)
      counts = -> { prepared(workload, REVISIONS) { |slots| slots.map { |slot| spins_in(slot) } } }
      assert_equal [[10, 20], []], counts.call

      write("gem/notes.txt", "") && commit_all("gem")
      assert_equal [[20, 20], ["Took the build of spin for HEAD from the cache"]], counts.call
    end

    def test_seeds_on_postgresql_come_back_until_the_original_changes
      skip("PostgreSQL is not installed") unless PostgresServer.programs
      PostgresServer.open do |server|
        server.query("CREATE DATABASE shop")
        connect = "require 'pg'; DB = PG.connect(ENV['DATABASE_URL']); def run(sql) = DB.exec(sql).values"
        assert_seeds_come_back("pg", connect, server.url("shop")) { |sql| server.query(sql, database: "shop") }
        assert_only_a_step_that_leaves_the_copy_alone_is_kept_for_one_variant
        assert_equal %w[postgres shop], server.databases
      end
    end

    def test_seeds_on_mariadb_come_back_until_the_original_changes
      use_server
      connect = <<~RUBY
        require "mysql2"
        require "uri"
        url = URI(ENV["DATABASE_URL"])
        login = {username: "app", password: "p@ss word", database: url.path[1..]}
        DB = Mysql2::Client.new(host: url.host, port: url.port, **login)
        def run(sql) = DB.query(sql, as: :array).to_a
      RUBY
      assert_seeds_come_back("mysql2", connect, shop_url) { |sql| in_shop(sql) }
      assert_equal %w[shop], @server.databases
    end

    def test_a_cache_that_the_program_wanted_is_there_at_once_until_its_configuration_changes
      skip("Redis is not installed") unless System::Executable.find("redis-server")
      write("shop/config/cache.yml", "redis")
      workload = script_of_shop.with(setup: [%w[true]])
      has_redis = -> { prepared(workload) { |slots| !slots.first.resources["Redis"].nil? }.first }
      staged(workload) do |driver|
        driver.prepare
        slot = driver.slots.first
        request = ProbeClient::CopyRequest.new(kind: "Redis")
        driver.data.retry_with_copies { raise Staging::CopyWanted.new(slot, request) unless slot.resources["Redis"] }
      end
      assert has_redis.call
      write("shop/config/cache.yml", "memory")
      refute has_redis.call
    end

    private

    def script_of_shop(**settings)
      Workload.script("shop", write("shop/run.rb", ""), root: "#{scratch}/shop", bundled: false).with(**settings)
    end

    def spins_in(slot)
      code = "require './lib/spin/spin'; 2.times { $n = GC.stat[:total_allocated_objects]; spin }; " \
        "print GC.stat[:total_allocated_objects] - $n"
      assert_empty Dir.glob("**/*", base: slot.root).select { |path| stale_path?(File.join(slot.root, path), slot) }
      IO.popen([RbConfig.ruby, "-e", code], chdir: slot.root, &:read).to_i.floor(-1)
    end

    def stale_path?(file, slot)
      folders = File.file?(file) ? File.binread(file).scan(/#{System::Scratch::PREFIX}\h+/o) : []
      folders.any? { |name| !slot.root.include?(name) }
    end

    def assert_seeds_come_back(driver, connect, url)
      {connect:, seeds: SEEDS, dump: DUMP}.each { |name, text| write("shop/#{name}.rb", text) }
      write("shop/Gemfile", "source 'https://rubygems.org'\ngem 'bigdecimal'\ngem '#{driver}'\n")
      @workload = script_of_shop(bundled: true, setup: [%w[ruby seeds.rb]], env: {"DATABASE_URL" => url})
      (first, none), (second, notes) = Array.new(2) { rows_of_a_run }
      assert_equal [first, [], ["Took the data of shop from the cache"]], [second, none, notes]
      assert_match(/Caf.*nil.*4.*new/, first)

      yield "CREATE TABLE items (id serial PRIMARY KEY, name text); INSERT INTO items (name) VALUES ('own')"
      rows, notes = rows_of_a_run
      assert_equal [true, []], [rows.include?("own"), notes]
    end

    # As the second variant has them, after a reset of both at once.
    def rows_of_a_run
      prepared(@workload, %w[a b].map { |name| Variant.new(name:) }) do |slots|
        Measuring::Trials::Attempt.numbered(0, slots:, seed: Seed.new(number: 1)).with_fresh_slots do
          Staging::Task.new(slots.last, %w[ruby dump.rb], purpose: "dumping").run
          File.read("#{slots.last.root}/dump")
        end
      end
    end

    # A restored copy would lie otherwise on the disk than its rival's, and ANALYZE shows in no dump.
    def assert_only_a_step_that_leaves_the_copy_alone_is_kept_for_one_variant
      kept = ["SELECT 1", "ANALYZE items", "CREATE INDEX ON items (name)"].map do |sql|
        words = ["ruby", "-e", "require './connect'; run #{sql.inspect}"]
        migrating(words) { |step, slot| step.call { Staging::Task.new(slot, words, purpose: "migrating").run && nil } }
        migrating(words) { |step| step.tap { step.call { break } }.from_cache? }
      end
      assert_equal [true, false, false], kept
    end

    def migrating(words)
      staged(@workload.with(setup: [])) do |driver|
        driver.prepare
        slot = driver.slots.first
        yield Staging::Cached::Step.new(slot, Staging::Cached::Kind::MIGRATION, words), slot
      end
    end
  end
end
