# frozen_string_literal: true

require "test_helper"

module Railgauge
  class GateTest < Test
    include CommandCase
    include InProcess
    include Repository

    FEW = %w[--iterations 4 --warmup 1].freeze

    def test_uncommitted_work_fails_the_gate_with_a_summary_and_junit
      write("gem/bench.rb", "run_benchmark { sleep 0.002 }")
      commit_all("gem")
      write("gem/bench.rb", "run_benchmark { sleep 0.02 }")
      summary = write("summary.md", "Earlier\n")
      done = compare("gem/bench.rb", "ref=HEAD", "name=<a&b>,ref=.", *FEW, *%w[--fail-on worse --junit reports/gate.xml --exactly 4 --margin 5%,pss=9%], env: {"GITHUB_STEP_SUMMARY" => summary}, status: 1)
      assert_equal [0.05, {"pss" => 0.09}], valid(done.out).values_at("margin", "margins")
      assert_match(/\AEarlier\n# bench\n.*slower/m, File.read(summary))
      assert_match(/tests="1" failures="1".*name="&lt;a&amp;b&gt; against ref=HEAD: time"><failure message=/m, File.read("#{scratch}/reports/gate.xml"))
      assert_equal " M bench.rb", git_in("gem", "status", "--porcelain")
    end

    def test_inconclusive_passes_unless_asked_and_each_metric_has_its_margin
      findings = Analysis::Findings.of(Runs.noisy({"plain" => {}, "same" => {"pss" => 1.2}}, noise: 0.05, margins: {"pss" => 0.5}))
      codes = %w[worse inconclusive].map { |fail_on| CLI::Gate.new(fail_on:, junit: nil, explain: false, console: CLI::Console.new(err: StringIO.new)).call(findings, nil, "") }
      assert_equal [0, 1], codes
      assert_equal "equivalent", findings.comparisons.find { |each| each.metric == "pss" }.verdict
    end

    def test_a_budget_stops_at_a_look_and_one_too_short_for_the_first_is_refused
      spent = ->(seconds, rounds) { Running::TimeBudget.new(seconds).spent?(Runs.noisy(rounds:), ["forum"]) }
      assert_equal [false, false, true], [spent.call(40.0, 1), spent.call(45.0, 5), spent.call(35.0, 5)]
      assert_match(/too short for 5 rounds/, assert_raises(InputError) { spent.call(30.0, 1) }.message)
      write("bench.rb", "run_benchmark { sleep 0.002 }")
      assert_match(/too short/, compare("bench.rb", "default", "default", *FEW, "--budget", "100ms", status: 2).err)
    end

    def test_history_lists_runs_in_the_order_of_time
      {"b" => "2024-01-01T00:00:00Z", "a" => "2024-02-01T00:00:00Z"}.each { |name, started_at| store(Runs.noisy.then { |run| run.with(rounds: run.rounds.map { |round| round.with(started_at:) }) }, name) }
      assert_equal %w[b a], JSON.parse(call("history", "a", "b", "--format", "json").out)["comparisons"].map { |each| each["run"] }
      assert_match(/2024-01-01 00:00 +b +forum +yjit +time +-\d+.*better/, call("history", "a", "b").out)
    end

    def test_bisect_refuses_ends_that_make_no_range
      write("gem/bench.rb", "run_benchmark {}")
      assert_match(/not in a git repository/, call("bisect", "a", "b", "--file", "gem/bench.rb", status: 2).err)
      2.times { commit_all("gem") }
      {%w[HEAD HEAD~1] => /older than/, %w[HEAD HEAD] => /same commit/, %w[nowhere HEAD] => /no revision nowhere/}.each do |ends, message|
        assert_match message, call("bisect", *ends, "--file", "gem/bench.rb", status: 2).err
      end
    end
  end
end
