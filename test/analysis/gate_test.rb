# frozen_string_literal: true

require "test_helper"

module Railgauge
  class AnalysisGateTest < Test
    def test_without_fail_on_everything_passes_without_doubt
      gate = gate_of(mixed_run, fail_on: nil)
      assert_predicate gate, :passed?
      assert_empty gate.passed_with_doubt
    end

    def test_worse_fails_only_regressions
      gate = gate_of(mixed_run, fail_on: "worse")
      assert_equal %w[slow slower], gate.failures.map(&:variant)
      refute_predicate gate, :passed?
      assert_empty gate.passed_with_doubt
    end

    def test_inconclusive_also_fails_what_has_no_verdict
      gate = gate_of(mixed_run, fail_on: "inconclusive")
      assert_equal %w[slow slower unclear], gate.failures.map(&:variant)
    end

    def test_a_metric_that_is_neither_primary_nor_a_guard_fails_nothing
      gate = gate_of(Runs.noisy({"plain" => {}, "yjit" => {"time" => 0.8, "pss" => 1.5}}), fail_on: "inconclusive")
      assert_predicate gate, :passed?
      assert_empty gate.passed_with_doubt
      assert_nil gate.worst_regression
    end

    def test_passing_with_an_inconclusive_comparison_is_doubted
      assert_equal %w[unclear], gate_of(unclear_run, fail_on: "worse").passed_with_doubt.map(&:variant)
    end

    def test_shards_are_doubted_only_once_their_run_is_complete
      unfinished = sharded(unclear_run(max_rounds: 10))
      complete = sharded(unclear_run(max_rounds: 5))
      assert_empty gate_of(unfinished, fail_on: "worse").passed_with_doubt
      refute_empty gate_of(complete, fail_on: "worse").passed_with_doubt
    end

    def test_missing_shards_leave_a_gate_undecided_unless_it_has_failed
      unfinished = sharded(unclear_run(max_rounds: 10))
      assert_predicate gate_of(unfinished, fail_on: "worse"), :undecided?
      refute_predicate gate_of(unfinished, fail_on: "inconclusive"), :undecided?
      refute_predicate gate_of(unfinished, fail_on: nil), :undecided?
      refute_predicate gate_of(sharded(unclear_run(max_rounds: 5)), fail_on: "worse"), :undecided?
    end

    def test_the_worst_regression_is_the_largest_with_or_without_a_gate
      assert_equal "slower", gate_of(mixed_run, fail_on: nil).worst_regression.variant
    end

    def test_a_rise_from_zero_is_a_regression_too
      run = Runs.of({"plain" => [0.0] * 5, "chatty" => [3.0] * 5}, metric: "queries", primary: ["queries"])
      assert_equal "chatty", gate_of(run, fail_on: "worse").worst_regression.variant
    end

    def test_a_broken_guard_fails_as_worse_does_and_is_what_gets_explained
      run = Runs.noisy({"plain" => {}, "spiky" => {"time" => 0.9, "p99" => 1.7}})
      refute_predicate gate_of(run, fail_on: "worse"), :passed?
      refute_predicate gate_of(run, fail_on: "inconclusive"), :passed?
      assert_predicate gate_of(run, fail_on: "different"), :passed?
      assert_equal "p99", gate_of(run, fail_on: nil).worst_regression.metric
    end

    def test_other_work_fails_only_its_own_word_even_behind_a_graver_verdict
      faster = Runs.differing(Runs.noisy)
      assert_equal %w[different], gate_of(faster, fail_on: "worse").passed_with_doubt.map(&:verdict)
      refute_predicate gate_of(faster, fail_on: %w[worse different]), :passed?

      slower = Runs.differing(Runs.noisy({"plain" => {}, "yjit" => {"time" => 1.5}}))
      assert_equal %w[worse], gate_of(slower, fail_on: "different").failures.map(&:verdict)
    end

    def test_other_work_does_not_hide_that_there_is_no_verdict
      run = Runs.differing(unclear_run, variant: "unclear")
      refute_predicate gate_of(run, fail_on: "inconclusive"), :passed?
    end

    def test_a_gate_on_the_work_names_where_it_was_not_checked
      assert_equal %w[forum], gate_of(Runs.noisy, fail_on: "different").unchecked_workloads
      assert_empty gate_of(Runs.differing(Runs.noisy), fail_on: "different").unchecked_workloads
      assert_empty gate_of(Runs.noisy, fail_on: "worse").unchecked_workloads
    end

    def test_a_workload_that_was_given_up_at_once_is_no_matter_for_the_gate
      run = Runs.noisy(rounds: 0)
      refute_predicate gate_of(run, fail_on: "inconclusive"), :passed?
      given_up = run.with(failures: [Failure.new(workload: "forum", cause: "500")])
      assert_predicate gate_of(given_up, fail_on: "inconclusive"), :passed?
    end

    private

    def gate_of(run, fail_on:) = Analysis::Gate.new(Analysis::Findings.of(run), fail_on: Array(fail_on))

    def sharded(run) = run.with(plan: run.plan.with(shards: 2))

    def around(value) = [1.0, 1.004, 0.997, 1.002, 0.996].map { |factor| value * factor }

    def scattered = [0.7, 1.3, 1.0, 0.8, 1.25]

    def unclear_run(**settings) = Runs.of({"plain" => [1.0] * 5, "unclear" => scattered}, **settings)

    def mixed_run
      Runs.of({
        "plain" => [1.0] * 5, "fast" => around(0.2), "slow" => around(1.2), "slower" => around(1.5),
        "unclear" => scattered
      })
    end
  end
end
