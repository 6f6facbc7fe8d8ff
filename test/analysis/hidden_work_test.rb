# frozen_string_literal: true

require "test_helper"

module Railgauge
  # A timed span here is 400 actions after 200 of warm-up, and takes the baseline 4 s.
  class HiddenWorkTest < Test
    def test_a_backlog_that_explains_a_gain_withholds_the_verdict
      overall = judge({"backlog_seconds" => 3.6})
      assert_equal "inconclusive", overall.verdict
      assert_equal ["it leaves a backlog of 6 ms of work for each action"], overall.doubts.map(&:clause)
    end

    def test_a_backlog_that_is_small_beside_the_gain_is_only_told
      overall = judge({"backlog_seconds" => 0.3})
      assert_equal ["better", %w[backlog]], [overall.verdict, told(overall)]
    end

    def test_a_backlog_is_weighed_against_the_cpu_saved_where_a_busy_machine_stretches_the_gain
      assert_equal "inconclusive", judge({"backlog_seconds" => 0.9}, cpu_share: 0.25).verdict
    end

    def test_a_backlog_of_unknown_size_withholds_the_verdict
      [{"undrained_items" => 400.0}, {"kept_items" => 400.0}, {"backlog_seconds" => 0.1, "backlog_cut_short" => 1.0}]
        .each { |diagnostics| assert_equal "inconclusive", judge(diagnostics).verdict, diagnostics.inspect }
    end

    def test_a_gain_from_jobs_that_were_only_counted_is_withheld
      unrun = {"unrun_jobs" => 400.0}
      assert_equal %w[inconclusive better], [judge(unrun), judge(unrun, of_baseline: unrun)].map(&:verdict)
    end

    def test_a_few_jobs_under_way_are_only_told
      overall = judge({"undrained_items" => 8.0})
      assert_equal ["better", %w[backlog]], [overall.verdict, told(overall)]
    end

    def test_what_both_leave_and_what_drains_at_no_cost_is_no_backlog
      same = {"backlog_seconds" => 3.0, "undrained_items" => 400.0}
      assert_empty judge(same.merge("backlog_seconds" => 3.5), of_baseline: same).caveats
      assert_empty judge({"backlog_seconds" => 0.004, "kept_items" => 30.0}).caveats
    end

    def test_a_backlog_beside_a_level_time_is_not_equivalent
      assert_equal "inconclusive", judge({"backlog_seconds" => 0.6}, ratio: 1.0).verdict
    end

    def test_a_loss_against_a_baseline_with_a_backlog_says_so
      overall = judge({}, of_baseline: {"backlog_seconds" => 6.0}, ratio: 2.0)
      assert_match(/\Aplain leaves a backlog/, overall.caveats.first.clause)
    end

    def test_repeats_are_told_where_they_could_explain_a_gain
      overall = judge({"repeat_share" => 0.987})
      assert_equal "better", overall.verdict
      assert_match(/\A98% of its timed requests were repeats/, overall.caveats.first.clause)
      assert_equal %w[repeated_requests], told(judge({"repeat_share" => 0.3}, ratio: 0.8))
    end

    def test_repeats_are_not_told_otherwise
      assert_empty judge({"repeat_share" => 0.3}).caveats
      assert_empty judge({"repeat_share" => 1.0}, ratio: 1.0).caveats
      assert_empty judge({"repeat_share" => 1.0}, ratio: 1.5).caveats
    end

    def test_repeats_do_not_clutter_a_comparison_of_one_program
      [
        {jit: "yjit"}, {malloc: "jemalloc"}, {ruby: "3.4"}, {ruby_flags: %w[--yjit]},
        {env: {"MALLOC_ARENA_MAX" => "2", "RUBY_YJIT_ENABLE" => "1"}}
      ].each { |change| assert_empty judge({"repeat_share" => 1.0}, change:).caveats, change.inspect }
      [{ref: "main"}, {requires: %w[cache.rb]}, {after_boot: "Cache.on"}, {ruby_flags: %w[-rcache]}]
        .each { |change| refute_empty judge({"repeat_share" => 1.0}, change:).caveats, change.inspect }
    end

    def test_a_gain_that_is_work_after_the_reply_stands_and_is_told
      overall = judge({"deferred_seconds" => 2.4})
      assert_equal "better", overall.verdict
      assert_equal ["all of the gain is work that it does after its replies"], overall.caveats.map(&:clause)
    end

    def test_work_after_the_reply_that_both_do_is_only_listed
      overall = judge({"deferred_seconds" => 1.0}, of_baseline: {"deferred_seconds" => 1.0})
      assert_equal [%w[deferred_work] * 2, []], [overall.caveats.map(&:code), told(overall)]
    end

    def test_work_in_the_rivals_turns_undermines_only_a_gain_that_it_could_explain
      assert_equal "inconclusive", judge({"intruding_seconds" => 0.3}, ratio: 0.9).verdict
      assert_equal "better", judge({"intruding_seconds" => 0.3}).verdict
      same = {"intruding_seconds" => 0.3}
      assert_equal "equivalent", judge(same, of_baseline: same, ratio: 1.0).verdict
    end

    def test_a_variant_that_alone_voids_rounds_is_named
      run = measured({})
      voids = %w[new plain].map { |variant| Void.new(workload: "forum", number: 2, variant:, cause: "got 500") }
      assert_equal %w[voided_rounds], told(overall_of(run.with(voids: voids.first(1))))
      assert_empty told(overall_of(run.with(voids:)))
    end

    def test_a_workload_that_was_given_up_has_no_good_verdict
      run = measured({}).with(failures: [Failure.new(workload: "forum", cause: "it hung")])
      assert_equal "inconclusive", overall_of(run).verdict
    end

    private

    def told(overall) = overall.caveats.select(&:clause).map(&:code)

    def judge(...) = overall_of(measured(...))

    def overall_of(run) = Analysis::Verdicts::Overall.all(run).first

    def measured(diagnostics, of_baseline: {}, ratio: 0.4, cpu_share: 1.0, change: {env: {"V" => "1"}})
      random = Random.new(1)
      run = Runs.build(rounds: 5, variants: %w[plain new]) do |variant|
        time = ((variant == "new") ? 0.01 * ratio : 0.01) * (1 + random.rand(0.001))
        {"time" => time, "cpu_time" => time * cpu_share}
      end
      rounds = run.rounds.map do |round|
        trials = round.trials.zip([of_baseline, diagnostics]).map do |trial, own|
          trial.with(durations: [trial.readings["time"]] * 400, diagnostics: own)
        end
        round.with(trials:, warmup: 200)
      end
      plain, changed = run.experiment.variants
      experiment = run.experiment.with(variants: [plain, changed.with(**change)])
      run.with(rounds:, plan: run.plan.with(experiment:))
    end
  end
end
