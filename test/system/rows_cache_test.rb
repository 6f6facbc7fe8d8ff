# frozen_string_literal: true

require "test_helper"

module Railgauge
  # `rows` for an app on the bare SQLite driver, whose database is the user's own file.
  class RowsCacheTest < Test
    include GrownCopies

    APP = <<~RUBY
      require "sqlite3"
      DB = SQLite3::Database.new("shop.db")
      load File.expand_path("change.rb") if File.exist?("change.rb")
      run ->(_env) { [200, {}, ["ok"]] }
    RUBY
    SEEDS = <<~RUBY
      require "sqlite3"
      SQLite3::Database.new("shop.db").execute_batch(<<~SQL)
        PRAGMA journal_mode = wal;
        CREATE TABLE items (id integer PRIMARY KEY, slug text UNIQUE, price real, photo blob,
          made_at datetime, token text UNIQUE);
        CREATE TRIGGER guard AFTER UPDATE ON items BEGIN SELECT RAISE(ABORT, 'guarded'); END;
        CREATE TABLE scans (id integer PRIMARY KEY, page text);
        INSERT INTO items VALUES (1, 'pot', 0.1, X'0001', '\#{ENV.fetch("NOW", "2024-05-01")}', '\#{ENV["TOKEN"]}'),
          (2, 'pan', 2, NULL, NULL, 'second');
        INSERT INTO scans VALUES (1, HEX(ZEROBLOB(1000000)));
      SQL
    RUBY
    DUMP = <<~RUBY
      require "sqlite3"
      database = SQLite3::Database.new("shop.db")
      rows = database.execute("SELECT * FROM items") + database.execute("SELECT name FROM sqlite_master ORDER BY 1")
      File.write("dump", rows.map(&:inspect).join("\\n"))
    RUBY
    # Each is one input of the growth, changed as the app loads.
    CHANGES = [
      *["price = 0.10000000000000002", "photo = X'0002'", "made_at = NULL", "token = 'longer than it was'", "id = id"]
        .map { |change| "DB.execute_batch(%(DROP TRIGGER guard; UPDATE items SET #{change} WHERE id = 1))" },
      "DB.execute('UPDATE scans SET page = 1')",
      "DB.execute('CREATE INDEX prices ON items (price)')",
      "DB.execute('PRAGMA user_version = 7')",
      "DB.create_function('sqlite_source_id', 0) { |function| function.result = 'another' }",
      "require 'active_record'; class Item < ActiveRecord::Base; end",
      "require 'active_record'; class Item < ActiveRecord::Base; validates :price, uniqueness: true; end"
    ].freeze

    def setup
      {"config.ru" => APP, "seeds.rb" => SEEDS, "dump.rb" => DUMP}.each { |name, text| write("shop/#{name}", text) }
      write_gemfile("shop", [])
    end

    def test_the_same_rows_come_from_the_cache_or_anew_and_only_their_owner_can_read_them
      first, cached = Array.new(2) { grow_shop({"items" => 50}) }
      assert_equal [false, true], [first.from_cache?, cached.from_cache?]
      assert_equal [{"items" => 50}, first.answers], [cached.counts, cached.answers]
      assert_equal 50, first.answers.scan(/"p(?:ot|an)\w*"/).uniq.size
      assert_equal 0o700, File.stat(cache).mode & 0o777
      refute_path_exists "#{scratch}/shop/shop.db"

      File.truncate(Dir.glob("#{cache}/*/data").fetch(0), 4096)
      anew = grow_shop({"items" => 50})
      assert_equal [false, first.answers], [anew.from_cache?, anew.answers]
    end

    def test_seeds_with_other_tokens_and_a_later_time_of_day_use_the_cache_and_keep_their_own_values
      runs = {"05-01T23:00" => "abcde", "05-02T01:00" => "vwxyz", "05-08T01:00" => "vwxyz"}
      first, later, next_week = runs.map do |now, token|
        grow_shop({"items" => 50}, env: {"NOW" => "2024-#{now}:00", "TOKEN" => token})
      end
      assert_equal [false, true, false], [first, later, next_week].map(&:from_cache?)
      assert_match(/\A\[1, "pot", .*"2024-05-02T01:00:00", "vwxyz"\]$/, later.answers)
      assert_equal first.answers.lines.drop(1), later.answers.lines.drop(1)
      assert_match(/^\[3, "pot\w+", .*"2024-03-25T05:48:00", "vwxyz\w+"\]$/, next_week.answers)
    end

    def test_each_input_of_the_growth_enters_its_key
      FileUtils.cp_r(ProbeClient::Channel::FOLDER, "#{scratch}/probe")
      File.write("#{scratch}/probe/tasks/rows/values/shifts.rb", "# Another release.\n", mode: "a")
      keys = grow("shop", {}, setup: [%w[ruby seeds.rb]]) do |slot|
        [
          key_in(slot), key_in(slot), key_in(slot, size: "51"), key_in(slot, probe: "#{scratch}/probe"),
          *CHANGES.map { |change| key_in(slot, change:) }
        ]
      end.answers
      assert_equal keys.drop(1), keys.uniq.compact
    end

    def test_a_table_too_large_for_the_disk_is_named_and_the_rest_is_grown_but_not_cached
      grown = grow_shop({"items" => 50, "scans" => 100_000_000})
      assert_equal({"items" => 50}, grown.counts)
      assert_match(/\AThe table scans was not grown: there is no room on the disk: 4 copies .* MB are free\.\z/,
        grown.messages.join)
      assert_empty Dir.children(cache)
    end

    def test_a_file_that_the_app_opens_later_is_grown_only_in_its_copy
      write("shop/config.ru", "run ->(_env) { [200, {}, []] }\n")
      own = grow("shop", {"default" => "2x"}) do |slot|
        Staging::Task.new(slot, %w[ruby seeds.rb], purpose: "seeding").run
        File.binread("#{slot.root}/shop.db")
      end
      assert_equal ["no table was grown"], own.caveats.map(&:clause)

      file = write("shop/shop.db", own.answers)
      assert_equal({"items" => 4, "scans" => 2}, grow("shop", {"default" => "2x"}).counts)
      assert File.binread(file) == own.answers, "the user's file changed"
    end

    private

    def cache = "#{scratch}/cache/railgauge/rows/sqlite"

    def grow_shop(rows, **settings)
      grow("shop", rows, setup: [%w[ruby seeds.rb]], **settings) do |slot|
        Staging::Task.new(slot, %w[ruby dump.rb], purpose: "dumping").run
        File.read("#{slot.root}/dump")
      end
    end

    def key_in(slot, change: "", size: "50", probe: ProbeClient::Channel::FOLDER)
      slot.reset
      File.write("#{slot.root}/change.rb", change)
      words = ["ruby", "#{probe}/tasks/rows.rb", cache, "1", "items", size]
      Staging::Task.new(slot, words, purpose: "rows").run.events.growth_reports.fetch(0).key
    end
  end
end
