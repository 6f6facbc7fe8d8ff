# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RunCaveatsTest < Test
    def test_a_clean_run_has_none
      assert_empty codes(measured)
    end

    def test_voided_rounds_are_counted_with_their_cause
      run = measured.with(voids: [Void.new(workload: "forum", number: 2, variant: "yjit", cause: "got 500")] * 2)
      assert_match(/\A2 rounds of forum were thrown away.*got 500/, Analysis::RunCaveats.of(run).first.message)
    end

    def test_much_work_after_the_reply_is_named_and_a_little_is_not
      assert_equal ["deferred_work"], codes(measured(diagnostics: {"deferred_seconds" => 0.1}))
      assert_empty codes(measured(diagnostics: {"deferred_seconds" => 0.004}))
    end

    def test_work_in_a_rivals_turn_matters_only_when_interleaved
      run = measured(diagnostics: {"intruding_seconds" => 0.02})
      assert_equal ["intruding_work"], codes(run)
      assert_empty codes(run.with(pilots: [run.pilots.first.with(schedule: "isolated")]))
    end

    def test_gc_settings_need_a_major_collection
      setups = {"yjit" => {"gc" => {"heap_free_slots" => 9000}}}
      assert_equal ["no_major_gc"], codes(measured(setups:, diagnostics: {"major_collections" => 0.0}))
      assert_empty codes(measured(setups:, diagnostics: {"major_collections" => 2.0}))
      assert_empty codes(measured(diagnostics: {"major_collections" => 0.0}))
    end

    def test_a_verdict_that_rests_on_one_major_collection_is_doubted
      [[2.0, ["lone_major_gc"]], [1.0, []]].each do |gc_time, expected|
        run = Runs.noisy({"plain" => {}, "yjit" => {"time" => 1.05, "gc_time" => gc_time}}, noise: 0.002)
        rounds = run.rounds.map do |round|
          plain, yjit = round.trials
          round.with(trials: [plain, yjit.with(diagnostics: {"major_collections" => 1.0})])
        end
        assert_equal expected, codes(run.with(rounds:))
      end
    end

    def test_a_ratio_that_moves_within_trials_is_named
      caveat, = Analysis::RunCaveats.of(measured(late: 0.9))
      assert_equal "ratio_drifts", caveat.code
      assert_match(/yjit gets 1\d\.\d% faster/, caveat.message)
    end

    def test_a_shard_by_itself_says_so
      assert_equal ["one_shard"], codes(with_plan(measured, shards: 2, shard: 1))
    end

    def test_unfinished_shards_are_listed_up_to_eight
      run = with_plan(measured, shards: 30, looks: [30])
      assert_match(/\AOf 30 shards, 6, 7, 8, 9, 10, 11, 12, 13 and 17 more are missing/, messages(run).first)
    end

    def test_the_runs_own_caveats_come_before_those_of_a_workload
      run = measured(diagnostics: {"deferred_seconds" => 0.1}, late: 0.9)
      run = run.with(damaged: ["round-006.json"], failures: [Failure.new(workload: "forum", cause: "it hung")])
      assert_equal %w[damaged_file workload_failed deferred_work ratio_drifts], codes(run)
    end

    private

    def with_plan(run, **changes) = run.with(plan: run.plan.with(**changes))

    def messages(run) = Analysis::RunCaveats.of(run).map(&:message)

    def codes(run) = Analysis::RunCaveats.of(run).map(&:code)

    def measured(diagnostics: {}, late: 1.0, setups: {})
      random = Random.new(1)
      run = Runs.noisy(setups:)
      rounds = run.rounds.map do |round|
        plain, yjit = round.trials
        durations = [0.01] * 10 + [0.01 * late * (1 + random.rand(0.004))] * 10
        round.with(trials: [plain.with(durations: [0.01] * 20), yjit.with(durations:, diagnostics:)])
      end
      run.with(rounds:)
    end
  end
end
