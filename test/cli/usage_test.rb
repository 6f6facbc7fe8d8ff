# frozen_string_literal: true

require "test_helper"

module Railgauge
  class UsageTest < Test
    SAMPLE = File.join(FIXTURES, "runs/format-1")

    def test_help_has_examples_for_every_command
      [[], %w[--help], %w[demo --help], %w[run -h], %w[help compare], %w[report --help]].each do |arguments|
        assert_match(/Examples:\n  railgauge #{(arguments - %w[help --help -h]).first}/, call(*arguments).first)
      end
    end

    def test_wrong_usage_is_bad_input
      [%w[nope], %w[run a b], %w[run --formt json], %w[demo --format xml], %w[demo --fail-on better], %w[report], ["report", scratch], ["run", "#{scratch}/none.yml"]].each do |arguments|
        out, err = call(*arguments, status: 2)
        assert_empty out
        refute_match(/\.rb:\d+:in/, err)
      end
    end

    def test_a_mistake_in_a_file_has_its_line_and_a_suggestion
      file = write("x.yml", "workloads:\n  forum: {builtin: forum}\nvariants:\n  a: {jitt: off}\n")
      assert_match(/\A#{file}:4: .*jitt.*\n.*did you mean `jit`/, call("run", file, status: 2).last)
    end

    def test_report_prints_a_sentence_or_json
      assert_match(/\Ayjit is faster than plain/, call("report", SAMPLE).first)
      assert_equal [1, true], JSON.parse(call("report", SAMPLE, "--format", "json").first).values_at("format", "complete")
    end

    def test_report_takes_its_format_from_the_output_file
      assert_empty call("report", SAMPLE, "--output", "#{scratch}/new/result.json").first
      assert_equal 1, JSON.parse(File.read("#{scratch}/new/result.json"))["format"]
    end

    def test_report_does_not_write_over_the_run
      FileUtils.cp_r(SAMPLE, "#{scratch}/run")
      call("report", "#{scratch}/run", "--output", "#{scratch}/run/plan.json", status: 2)
      assert FileUtils.identical?("#{SAMPLE}/plan.json", "#{scratch}/run/plan.json")
    end

    def test_the_demo_uses_what_the_machine_has
      names = [[true, true], [true, false], [false, true], [false, false]].map { |yjit, jemalloc| CLI::Demo.experiment(yjit:, jemalloc:).candidates.map(&:name) }
      assert_equal [%w[yjit jemalloc], %w[yjit], %w[jemalloc], %w[roomy-heap]], names
    end

    private

    def call(*arguments, status: 0)
      found = nil
      capture_io { found = CLI::Main.new.call(arguments) }.tap { |streams| assert_equal status, found, streams.last }
    end
  end
end
