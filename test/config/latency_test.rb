# frozen_string_literal: true

require_relative "config_case"

module Railgauge
  class LatencyKeyTest < ConfigCase
    def seconds(text) = workload("builtin: forum\ndatabase_latency: #{text}").database_latency_seconds

    def test_times_as_people_type_them
      ["0.2ms", "200us", "200 µs", "200μs", "0.0002s", ".2 MS", "２００ｕｓ"].each do |text|
        assert_equal 0.0002, seconds(text), text
      end
      assert_equal [0.0001, 0.5], [seconds("100us"), seconds("500ms")]
      assert_equal [0.0], %w[0 0ms 0.0s].map { |text| seconds(text) }.uniq
    end

    def test_a_slip_is_refused_with_the_limits_or_the_missing_unit
      %w[1 0.001].each { |text| assert_refused(/`#{text}` has no unit/, line: 5, hint: /`1ms`/) { seconds(text) } }
      %w[1s 1m 501ms 99us -1ms 1% fast].each do |text|
        assert_refused(/must be a time from 0.1ms to 500ms/, line: 5, hint: /`0` for none/) { seconds(text) }
      end
    end

    def test_the_option_replaces_the_files_own
      file = write("trial.yml", "#{PLAIN}workloads: {one: {builtin: forum, database_latency: 1ms}}\n")
      read = lambda do |text|
        Config::CommandLine.file_or_program(file, {"database_latency" => text}).workloads.first.database_latency_seconds
      end
      assert_equal [0.001, 0.002, 0.0], [nil, "2ms", "0"].map(&read)
      assert_refused(/has no unit/, at: "--database-latency") { read.call("2") }
    end
  end
end
