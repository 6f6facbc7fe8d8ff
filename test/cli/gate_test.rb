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

      specs = ["ref=HEAD", "name=<a&b>,ref=."]
      gate = %w[--fail-on worse --junit reports/gate.xml --exactly 4 --margin 5%,pss=9%]
      done = compare("gem/bench.rb", *specs, *FEW, *gate, env: {"GITHUB_STEP_SUMMARY" => summary}, status: 1)

      assert_equal [0.05, {"pss" => 0.09}], valid(done.out).values_at("margin", "margins")
      assert_match(/\AEarlier\n# bench\n.*slower/m, File.read(summary))
      junit = File.read("#{scratch}/reports/gate.xml")
      assert_match(/tests="1" failures="1".*name="&lt;a&amp;b&gt; against ref=HEAD: time"><failure message=/m, junit)
      assert_equal " M bench.rb", git_in("gem", "status", "--porcelain")
    end

    def test_inconclusive_passes_unless_asked_and_each_metric_has_its_margin
      run = Runs.noisy({"plain" => {}, "same" => {"pss" => 1.2}}, noise: 0.05, margins: {"pss" => 0.5})
      findings = Analysis::Findings.of(run)

      assert_equal [0, "Passed with 1 inconclusive comparison. `--fail-on inconclusive` would fail.\n"],
        status_and_message(findings, fail_on: "worse")
      assert_equal [1, "Failed: same is inconclusive against plain in time on forum\n"],
        status_and_message(findings, fail_on: "inconclusive")
      assert_equal "equivalent", findings.comparisons.find { |comparison| comparison.metric == "pss" }.verdict
    end

    def test_fail_on_takes_a_list_and_may_be_repeated
      findings = Analysis::Findings.of(Runs.differing(Runs.noisy))
      failed = [1, "Failed: yjit is different than plain on forum: time is better, index differs in body\n"]

      assert_equal failed, status_and_message(findings, fail_on: ["worse, different"])
      assert_equal failed, status_and_message(findings, fail_on: %w[different worse])
      assert_equal [0, "Passed with 1 different comparison. `--fail-on different` would fail.\n"],
        status_and_message(findings, fail_on: ["worse"])
    end

    def test_a_mistyped_gate_is_refused_before_anything_is_measured
      write("bench.rb", "run_benchmark { 1 }")
      {"worse,diferent" => "did you mean `different`?", "worse," => "--fail-on", "" => "--fail-on"}.each do |list, hint|
        assert_includes call("compare", "bench.rb", "default", "default", "--fail-on", list, status: 2).err, hint
      end
      refute_path_exists File.join(scratch, "railgauge-runs")
    end

    def test_a_merge_that_lacks_a_shard_passes_no_gate
      shard = File.join(FIXTURES, "runs/format-1-shard-1")
      call("merge", shard, "--out", "ungated")

      done = call("merge", shard, "--out", "gated", "--fail-on", "worse", status: 3)
      assert_includes done.err, "a gate needs every shard"
    end

    def test_a_budget_too_short_for_a_verdict_gives_a_report_that_is_inconclusive
      write("bench.rb", "run_benchmark { sleep 0.002 }")
      words = ["bench.rb", "default", "default", *FEW, "--budget", "1ms", "--out", "run", "--fail-on"]
      report = valid(compare(*words, "worse").out)
      assert_equal [false, "budget_spent"], [report["complete"], report.dig("caveats", 0, "code")]
    end

    def test_history_lists_runs_in_the_order_of_time
      store(run_started_at("2024-01-01T00:00:00Z"), "b")
      store(run_started_at("2024-02-01T00:00:00Z"), "a")

      comparisons = JSON.parse(call("history", "a", "b", "--format", "json").out)["comparisons"]
      assert_equal %w[b a], comparisons.map { |comparison| comparison["run"] }
      assert_match(/2024-01-01 00:00 +b +forum +yjit +time +-\d+.*better/, call("history", "a", "b").out)
    end

    private

    def status_and_message(findings, fail_on:)
      err = StringIO.new
      gate = CLI::Gate.new(findings, CLI::Options.new({"fail_on" => fail_on}), CLI::Console.new(err:))
      [gate.call(findings.run.experiment, folder: scratch), err.string]
    end

    def run_started_at(started_at)
      run = Runs.noisy
      run.with(rounds: run.rounds.map { |round| round.with(started_at:) })
    end
  end
end
