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
          made_at datetime, token text UNIQUE, salt text, log text);
        CREATE TRIGGER guard AFTER UPDATE OF made_at ON items WHEN NEW.id > 2 BEGIN SELECT RAISE(ABORT, 'guarded'); END;
        CREATE TABLE scans (id integer PRIMARY KEY, page text);
        INSERT INTO items VALUES (1, 'pot', 0.1, X'0001', DATETIME(), 'abcde', 'old', 'Made at 2024-05-01 12:00:00'),
          (2, 'pan', 2, NULL, '2024-05-01 12:00:00', 'seconds', 'same', NULL);
        INSERT INTO scans VALUES (1, HEX(ZEROBLOB(1000000)));
      SQL
    RUBY
    DUMP = <<~RUBY
      require "sqlite3"
      at_exit do
        database = SQLite3::Database.new("shop.db")
        rows = database.execute("SELECT * FROM items") + database.execute("SELECT name FROM sqlite_master ORDER BY 1")
        File.binwrite("dump", Marshal.dump(rows.map { |row| [*row] }))
      end
    RUBY
    # The first repeats lie under eleven days apart.
    ROWS = {"items" => 202}.freeze
    # Each is one input of the growth, changed as the app loads.
    CHANGES = [
      *["price = 0.10000000000000002", "photo = X'0002'"].map { |set| "DB.execute(%(UPDATE items SET #{set}))" },
      "DB.execute('DROP TRIGGER guard')",
      "DB.execute('UPDATE scans SET page = 1')",
      "DB.execute('CREATE INDEX prices ON items (price)')",
      "DB.execute('PRAGMA user_version = 7')",
      "DB.create_function('sqlite_source_id', 0) { |function| function.result = 'another' }",
      "require 'active_record'; class Item < ActiveRecord::Base; end",
      "require 'active_record'; class Item < ActiveRecord::Base; validates :price, uniqueness: true; end"
    ].freeze

    # One boot grows a copy under each change, and then the database itself.
    FORKING = <<~RUBY
      DB.close
      #{["", *CHANGES].inspect}.each_with_index do |change, number|
        next Process.wait if fork

        IO.copy_stream("shop.db", "copy\#{number}")
        Object.send(:remove_const, :DB)
        DB = SQLite3::Database.new("copy\#{number}")
        break eval(change)
      end
    RUBY

    def setup
      {"config.ru" => APP, "seeds.rb" => SEEDS, "dump.rb" => DUMP}.each { |name, text| write("shop/#{name}", text) }
      write_gemfile("shop", [])
    end

    def test_the_same_rows_come_from_the_cache_or_anew_and_only_their_owner_can_read_them
      first = anew = nil
      twice = lambda do |slot|
        first = grow_items(slot)
        File.truncate(Dir.glob("#{cache}/*/data").fetch(0), 4096)
        anew = grow_items(slot)
      end
      cached = grow("shop", ROWS, setup: [%w[ruby seeds.rb]], first: twice) do |slot|
        Staging::Task.new(slot, %w[ruby dump.rb], purpose: "dumping").run
        dump_in(slot)
      end
      assert_equal [false, false, true], [first, anew, cached].map(&:from_cache?)
      assert_equal [ROWS, first.answers, first.answers], [cached.counts, cached.answers, anew.answers]
      assert_equal 202, first.answers.filter_map { |row| row[1] }.uniq.size
      assert_equal 0o700, File.stat(cache).mode & 0o777
      refute_path_exists "#{scratch}/shop/shop.db"
    end

    def test_what_is_cached_and_when_it_is_used
      grow("shop", {}, setup: [%w[ruby seeds.rb]]) do |slot|
        assert_too_large_a_table_is_named_and_the_rest_is_grown_but_not_cached(slot)
        assert_each_input_of_the_growth_enters_its_key(slot)
        assert_later_seeds_with_other_tokens_get_the_recent_rows_of_a_new_growth(slot)
      end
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

    def cache = "#{scratch}/cache/railgauge/rows"

    def assert_too_large_a_table_is_named_and_the_rest_is_grown_but_not_cached(slot)
      grown = grow_in_place(slot, {"items" => 50, "scans" => 100_000_000}) {}
      assert_equal({"items" => 50}, grown.counts)
      assert_match(/\AThe table scans was not grown: there is no room on the disk: 3 copies .* MB are free\.\z/,
        grown.messages.join)
      assert_empty Dir.children(cache)
    end

    def assert_each_input_of_the_growth_enters_its_key(slot)
      FileUtils.cp_r(ProbeClient::Channel::FOLDER, "#{scratch}/probe")
      File.write("#{scratch}/probe/tasks/rows/values/shifts.rb", "# Another release.\n", mode: "a")
      keys = [{size: "51"}, {probe: "#{scratch}/probe"}, {change: FORKING}].flat_map { |input| keys_in(slot, **input) }
      assert_equal [CHANGES.size + 4, keys[2]], [keys.size, keys.last]
      assert_equal keys[..-2], keys.uniq.compact
    end

    def assert_later_seeds_with_other_tokens_get_the_recent_rows_of_a_new_growth(slot)
      first = grow_items(slot)
      later = hours_later(20) + setting("made_at = DATETIME(made_at, '20 hours'), token = 'vwxyz', salt = 'new'")
      later += setting("log = 'Made at 2024-05-02 08:00:00'")
      cached = grow_items(slot, change: later)
      taken = first.answers[2][5]
      assert_equal first.answers[1][5].size, taken.size
      clashing = grow_items(slot, change: setting("token = '#{taken}'", id: 2))
      FileUtils.rm_r(cache)
      anew = grow_items(slot, change: later)
      assert_equal [true, false, false], [cached, clashing, anew].map(&:from_cache?)
      assert_equal anew.answers.first(2), cached.answers.first(2)
      assert_equal(*[anew, cached].map { |grown| grown.answers.first(8).map { |row| row[4] } })
      assert_equal(*[anew, cached].map { |grown| grown.answers.map { |row| row.values_at(0..3, 6, 7) } })
    end

    def setting(values, id: 1) = "DB.execute(%(UPDATE items SET #{values} WHERE id = #{id}))\n"

    def dump_in(slot) = Marshal.load(File.binread("#{slot.root}/dump"))

    def grow_items(slot, change: "") = grow_in_place(slot, ROWS, change: change + DUMP) { dump_in(slot) }

    def keys_in(slot, change: "", size: "50", probe: ProbeClient::Channel::FOLDER)
      slot.reset
      File.write("#{slot.root}/change.rb", change)
      words = ["ruby", "#{probe}/tasks/rows.rb", cache, "9000000", "1", "items", size]
      Staging::Task.new(slot, words, purpose: "rows").run.events.growth_reports.map(&:key)
    end
  end
end
