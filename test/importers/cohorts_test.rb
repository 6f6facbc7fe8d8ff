# frozen_string_literal: true

require "test_helper"

module Railgauge
  class CohortsTest < Test
    include InProcess

    CASES = File.join(IMPORTS, "rrb")
    REFUSED = {
      "bad_empty_file" => /is empty/,
      "bad_missing_cohort_key" => /no setting or environment entry `env-RUBY_COMPACT`/,
      "bad_nan_time" => /holds NaN/,
      "bad_null_time" => /holds null/,
      "bad_only_an_empty_thread" => /no thread has a request/,
      "bad_truncated" => /cut short/,
      "bad_unversioned_no_environment" => /`RUBY_VERSION`/,
      "bad_unversioned_without_warmup_key" => /`warmup_iterations`/,
      "bad_version_1" => /version 1/,
      "bad_version_4" => /version 4/,
      "odd_negative_time" => /holds -/
    }.freeze

    def test_the_output_is_that_of_process_rb_to_the_last_digit
      names = Dir.glob("*/expected_stdout.txt", base: CASES).map { |path| File.dirname(path) }
      assert_equal 6, names.size
      names.each do |name|
        assert_equal File.read("#{CASES}/#{name}/expected_stdout.txt"), cohorts(name).out, name
        expected = json_text("#{CASES}/#{name}/expected_process_output.json")
        assert_equal expected, json_text("#{scratch}/process_output.json"), name
      end
    end

    def test_a_bad_file_is_named_with_its_cause_and_nothing_is_written
      REFUSED.each do |name, cause|
        assert_match(/\Arails_ruby_bench_1000000000.json: .*#{cause}/, cohorts(name, status: 2).err)
        refute File.exist?("#{scratch}/process_output.json")
      end
      assert_match(/no file matches/, cohorts("no_files", status: 2).err)
    end

    def test_where_process_rb_misleads_the_cohorts_are_right
      headings = cohorts("comma_in_cohort").out.scan(/^Cohort: env-RRB_A: .*, env-RRB_B: .*full runs: 1$/)
      assert_equal 2, headings.uniq.size
      assert_equal 2, JSON.parse(File.read("#{scratch}/process_output.json"))["req_time_by_cohort"].size
      assert_match(/^Cohort: rails_ruby_bench git sha: \h+, RUBY_VERSION/, cohorts("newline_in_cohort").out)
      assert_match(/^Cohort: env-LD_PRELOAD: , RUBY_VERSION: 2.6.0,/, cohorts("null_cohort_first").out)
      assert_match(/^Cohort: RUBY_VERSION: 2.6.0, workers: 6,/, cohorts("bad_space_after_comma").out)
      assert_includes cohorts("bad_unversioned_flat_times").out, "Mean: #{100 / 2.814768847} "
      assert_match(/a thread with no requests/, cohorts("odd_one_empty_thread").err)
    end

    def test_many_times_are_written_in_pieces_that_join_up
      times = Array.new(45_000) { |index| index * 1e-7 }
      write("many.json", JSON.generate(version: 3, settings: {a: 1}, requests: {times: [times.reverse]}))
      call("cohorts", "-c", "a", "-i", "*.json")
      text = File.read("#{scratch}/process_output.json")
      output = JSON.parse(text)
      assert_equal times, output.dig("req_time_by_cohort", "1")
      assert_equal JSON.pretty_generate(output), text
    end

    def test_a_throughput_run_is_exported_with_a_cohort_for_each_variant
      run = Runs.noisy({"plain" => {}, "a,b" => {}}, rounds: 2)
      store(under_load(run))
      call("report", "run", "--format", "rrb", "--output", "data")
      figures = call("cohorts", "-i", "data/*.json").out.scan(/full runs: \d+|Mean: [\d.]+/)
      assert_equal ["full runs: 2", "Mean: 2.0"] * 2, figures

      refused = call("report", store(run, "latency"), "--format", "rrb", "--output", "none", status: 2)
      assert_match(/mode: throughput/, refused.err)
    end

    private

    # The json gem's versions lay out an empty list differently, and spell a few Floats with other digits.
    def json_text(file)
      text = File.read(file).gsub(/\[\s+\]/, "[]")
      text.gsub(/(?<= )\d+\.\d+(e[+-]?\d+)?(?=,?$)/) { |number| Float(number).to_s }
    end

    def under_load(run)
      workloads = run.experiment.workloads.map { |workload| workload.with(mode: "throughput", users: 2) }
      rounds = run.rounds.map do |round|
        trials = round.trials.map { |trial| trial.with(durations: [1.0, 0.25, 1.0, 0.25]) }
        round.with(warmup: 1, trials:)
      end
      run.with(rounds:, plan: run.plan.with(experiment: run.experiment.with(workloads:)))
    end

    def cohorts(name, status: 0)
      FileUtils.rm_f(Dir.glob("#{scratch}/*.json"))
      FileUtils.cp(Dir.glob("#{CASES}/#{name}/rails*"), scratch)
      call("cohorts", *JSON.parse(File.read("#{CASES}/#{name}/args.json")), status:)
    end
  end
end
