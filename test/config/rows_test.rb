# frozen_string_literal: true

require_relative "config_case"

module Railgauge
  class RowsKeyTest < ConfigCase
    def rows(text) = workload("builtin: forum\nrows: #{text}").rows

    def option(text, settings = "rows: 2x")
      file = write("trial.yml", "#{PLAIN}workloads: {one: {app: #{app}, paths: /, #{settings}}}\n")
      Config::CommandLine.file_or_program(file, {"rows" => text}).workloads.first
    end

    def test_sizes_as_people_type_them
      ["1_000_000", "1000000", "'1,000,000'", "1M", "1000 k", "1e6"].each do |text|
        assert_equal({"reviews" => 1_000_000}, rows("{reviews: #{text}}"), text)
      end
      ["100x", "100 X", "100×", "100.0x"].each { |text| assert_equal({"default" => "100x"}, rows(text), text) }
      assert_equal({"default" => "2.5x", "tags" => "1x"}, rows("{default: 2.5x, tags: 1x}"))
    end

    def test_a_slip_is_refused_with_the_limits
      %w[100 0.5x 0x -2x many].each { |text| assert_refused(/a factor from 1x/, line: 5, hint: /100x/) { rows(text) } }
      %w[0 -5 1.5 101M 5GB many].each do |text|
        assert_refused(/rows of `tags` must be a whole number up to 100,000,000/, line: 5) { rows("{tags: #{text}}") }
      end
      assert_refused(/a comma ends a number/, line: 5) { rows("{tags: 50,000}") }
      assert_refused(/must be a map/, line: 5) { rows("[tags]") }
    end

    def test_the_option_replaces_the_files_own
      assert_equal({"default" => "2x"}, option(nil).rows)
      assert_equal({"reviews" => 1_000_000, "default" => "10x"}, option("reviews=1,000,000, 10x").rows)
      refute_predicate option("1x"), :grows?
      assert_refused(/must be a factor/, at: "--rows", hint: /reviews=/) { option("1000") }
    end

    def test_a_shared_database_is_never_grown
      shared = "shared_database: true, env: {DATABASE_URL: 'mongodb://localhost/shop'}"
      assert_refused(/grows only Railgauge's own copy/, at: "--rows") { option("2x", shared) }
      error = assert_raises(InputError) { option(nil, "#{shared}, rows: 2x") }
      assert_match(/grows only Railgauge's own copy/, error.message)
    end
  end
end
