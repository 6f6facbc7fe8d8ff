# frozen_string_literal: true

require "test_helper"

module Railgauge
  class AnalysisGateTest < Test
    def test_without_fail_on_everything_passes_without_doubt
      gate = gate_of(mixed_run, fail_on: nil)
      assert_empty gate.failing_verdicts
      assert_predicate gate, :passed?
      refute_predicate gate, :passed_with_doubt?
    end

    def test_worse_fails_only_regressions
      gate = gate_of(mixed_run, fail_on: "worse")
      assert_equal %w[slow slower], gate.failures.map(&:variant)
      refute_predicate gate, :passed?
      refute_predicate gate, :passed_with_doubt?
    end

    def test_inconclusive_also_fails_what_has_no_verdict
      gate = gate_of(mixed_run, fail_on: "inconclusive")
      assert_equal %w[slow slower unclear], gate.failures.map(&:variant)
      assert_equal 1, gate.inconclusive_count
    end

    def test_a_metric_that_is_not_primary_fails_nothing
      gate = gate_of(Runs.noisy({"plain" => {}, "yjit" => {"time" => 0.8, "pss" => 1.5}}), fail_on: "inconclusive")
      assert_predicate gate, :passed?
      refute_predicate gate, :passed_with_doubt?
      assert_nil gate.worst_regression
    end

    def test_passing_with_an_inconclusive_comparison_is_doubted
      assert_predicate gate_of(unclear_run, fail_on: "worse"), :passed_with_doubt?
    end

    def test_shards_are_doubted_only_once_their_run_is_complete
      unfinished = sharded(unclear_run(max_rounds: 10))
      complete = sharded(unclear_run(max_rounds: 5))
      refute_predicate gate_of(unfinished, fail_on: "worse"), :passed_with_doubt?
      assert_predicate gate_of(complete, fail_on: "worse"), :passed_with_doubt?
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

    private

    def gate_of(run, fail_on:) = Analysis::Gate.new(Analysis::Findings.of(run), fail_on:)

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
