# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ShelfTest < Test
    MEGABYTE = "x" * 1024 * 1024

    def setup
      @env = ENV.to_h
      ENV.update("XDG_CACHE_HOME" => scratch, "RAILGAUGE_CACHE_LIMIT" => "2.5MB", "RAILGAUGE_NO_CACHE" => nil)
    end

    def teardown = ENV.replace(@env)

    def test_an_entry_is_read_back_and_only_its_owner_can_read_it
      assert_nil pilots.read(key(1))
      %w[first später].each { |text| pilots.write(key(1), text) }
      assert_equal "später", pilots.read(key(1))
      paths = Dir.glob("#{pilots.folder}{,/**/*}")
      assert_equal [0o700, 0o700, 0o600, 0o600], paths.map { |path| File.stat(path).mode & 0o777 }
      assert_raises(ArgumentError) { pilots.read("password") }
    end

    def test_a_damaged_entry_is_a_miss_and_can_be_replaced
      data = "#{pilots.folder}/#{key(1)}/data"
      flip = -> { File.mtime(data).then { |time| File.write(data, "w", 0) && File.utime(time, time, data) } }
      [flip, -> { File.truncate(data, 2) }, -> { File.delete(data.sub(/data\z/, "stamp")) }].each do |damage|
        pilots.write(key(1), "right")
        assert_equal "right", pilots.read(key(1))
        damage.call
        assert_nil pilots.read(key(1))
      end
      pilots.lend { assert_empty Dir.children(pilots.folder) }
    end

    def test_those_used_longest_ago_go_whatever_their_part_but_none_that_is_in_use
      rows.write(key(1), MEGABYTE)
      pilots.write(key(2), MEGABYTE)
      rows.read(key(1))
      pilots.write(key(3), MEGABYTE)
      pilots.write(key(4), MEGABYTE * 3)
      assert_equal ["pilots/#{key(3)}", "rows/#{key(1)}"], stored

      rows.lend { pilots.write(key(5), MEGABYTE) }
      assert_equal ["pilots/#{key(5)}", "rows/#{key(1)}"], stored
      pilots.open(key(5)) { [6, 7].each { |number| rows.write(key(number), MEGABYTE) } }
      assert_equal ["pilots/#{key(5)}", "rows/#{key(7)}"], stored
    end

    def test_a_killed_writer_leaves_no_entry_and_its_draft_goes
      Process.wait(fork { pilots.store(key(1)) { |file| file.syswrite("half") && Process.kill(:KILL, Process.pid) } })
      assert_equal [nil, 1], [pilots.read(key(1)), stored.size]
      rows.write(key(2), "next")
      assert_equal ["rows/#{key(2)}"], stored
    end

    def test_runs_at_once_see_only_whole_entries
      texts = %w[a b c].map { |letter| letter * 100_000 }
      write_and_read = ->(text) { pilots.write(key(1), text).then { pilots.read(key(1)) } }
      seen = texts.map { |text| Thread.new { Array.new(10) { write_and_read.call(text) } } }
      assert_empty seen.flat_map(&:value).compact - texts
      assert_includes texts, pilots.read(key(1))
    end

    def test_a_run_that_skips_the_cache_replaces_its_entries_and_a_limit_of_zero_keeps_none
      pilots.write(key(1), "old")
      ENV["RAILGAUGE_NO_CACHE"] = "1"
      assert_nil pilots.read(key(1))
      pilots.write(key(1), "new")
      ENV.update("RAILGAUGE_NO_CACHE" => nil, "RAILGAUGE_CACHE_LIMIT" => "0")
      pilots.write(key(1), "")
      assert_nil pilots.read(key(1))
      ENV["RAILGAUGE_CACHE_LIMIT"] = " 1 gib "
      assert_equal ["new", 1024**3], [pilots.read(key(1)), System::Caching::Settings.limit_bytes]
      ENV["RAILGAUGE_CACHE_LIMIT"] = "lots"
      assert_match(/RAILGAUGE_CACHE_LIMIT is not a size/, assert_raises(InputError) { pilots.read(key(1)) }.message)
    end

    def test_a_cache_that_cannot_be_written_only_misses
      write("railgauge", "a file in the way")
      pilots.write(key(1), "text")
      assert_nil pilots.read(key(1))
    end

    private

    def pilots = System::Caching::Shelf.new("pilots")

    def rows = System::Caching::Shelf.new("rows")

    def key(number) = System::Cache.key(number)

    def stored = Dir.glob("*/*", base: "#{scratch}/railgauge").sort
  end
end
