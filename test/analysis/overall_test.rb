# frozen_string_literal: true

require "test_helper"

module Railgauge
  class OverallTest < Test
    def test_the_primary_metric_speaks_when_nothing_stands_against_it
      effects = {"plain" => {}, "fast" => {"time" => 0.8}, "slow" => {"time" => 1.3}, "same" => {}}
      assert_equal %w[better worse equivalent], verdicts(Runs.noisy(effects, noise: 0.002))
    end

    def test_the_first_row_that_applies_wins
      doubt = {undermines: true, clause: "it never warmed up"}
      spiky = {"time" => 0.8, "p99" => 1.7}
      {
        "worse" => doubted(Runs.differing(changed("time" => 1.3, "p99" => 1.7)), **doubt),
        "mixed" => doubted(Runs.differing(changed(spiky)), **doubt),
        "different" => doubted(Runs.differing(changed("time" => 0.8)), **doubt),
        "inconclusive" => doubted(changed("time" => 0.8), **doubt),
        "better" => doubted(changed("time" => 0.8), clause: "its requests were repeats")
      }.each { |verdict, run| assert_equal [verdict], verdicts(run) }
    end

    def test_a_doubt_bears_on_its_variant_and_on_those_compared_with_it
      run = Runs.noisy({"plain" => {}, "a" => {"time" => 0.8}, "b" => {"time" => 0.8}})
      assert_equal %w[inconclusive better], verdicts(doubted(run, variant: "a", undermines: true))
      assert_equal %w[inconclusive inconclusive], verdicts(doubted(run, variant: "plain", undermines: true))
    end

    def test_a_stored_doubt_about_the_program_undermines
      %w[change_not_run schema_differs].each do |code|
        assert_equal %w[inconclusive], verdicts(doubted(changed("time" => 0.8), code:, variant: "yjit"))
      end
    end

    def test_of_several_primary_metrics_the_gravest_decides
      primary = %w[time pss]
      assert_equal %w[worse], verdicts(changed({"time" => 0.8, "pss" => 1.3}, primary:))
      assert_equal %w[better], verdicts(changed({"time" => 0.8}, primary:, noise: 0.002))
      assert_equal %w[inconclusive], verdicts(changed({"time" => 0.8}, primary: %w[time queries]))
    end

    def test_a_guard_has_a_wide_margin_unless_it_is_named
      assert_equal %w[better], verdicts(changed("time" => 0.8, "cpu_time" => 1.15))
      assert_equal %w[mixed], verdicts(changed("time" => 0.8, "cpu_time" => 1.25))
      assert_equal %w[mixed], verdicts(changed({"time" => 0.8, "cpu_time" => 1.15}, margins: {"cpu_time" => 0.1}))
      assert_equal %w[better], verdicts(changed({"time" => 0.8, "cpu_time" => 1.25}, margins: {"cpu_time" => 0.5}))
      assert_equal %w[better], verdicts(changed({"time" => 0.5, "cpu_time" => 1.25}, margin: 0.3))
    end

    def test_time_is_a_guard_where_it_is_not_primary
      overall = overall_of(changed({"pss" => 0.8, "time" => 1.5}, primary: %w[pss]))
      assert_equal ["pss is better", "time is worse"], overall.reasons
    end

    def test_a_rare_action_is_a_guard
      run = with_actions(changed({}, noise: 0.002), "time", browse: [0.01, 0.0097], checkout: [0.01, 0.025])
      assert_equal ["time is equivalent", "time of checkout is worse"], overall_of(run).reasons
      assert_match(/is mixed: .* within the margin .*, but checkout takes 25\.\d ms in place of 10.0 ms/, sentence(run))
    end

    def test_the_guard_on_each_action_has_a_margin_of_its_own
      {{"action_time" => 2.0} => "better", {"time" => 0.01} => "mixed"}.each do |margins, verdict|
        run = with_actions(changed({"time" => 0.8}, margins:), "time", browse: [0.01, 0.011], checkout: [0.01, 0.025])
        assert_equal [verdict], verdicts(run)
      end
    end

    def test_a_gain_that_costs_queries_says_where_it_ends
      run = with_queries(changed({"time" => 0.79}, noise: 0.0001), 2.0, 21.0)
      assert_equal "yjit against plain on forum is mixed: it takes 21.0% less time (21.0 to 21.0%) in processes up " \
        "to 400 actions old, but it makes 21 queries in place of 2, and it is slower once a round trip to the " \
        "database takes over 0.136 ms.", sentence(run)
      assert_in_delta 0.0123 * 0.21 / 19, json(run).dig("verdicts", 0, "break_even"), 1e-6
    end

    def test_a_loss_that_saves_queries_says_where_it_ends
      run = with_queries(changed("time" => 1.3), 21.0, 2.0)
      assert_match(/slower than plain.*makes 2 queries in place of 21, and it is faster once a round/, sentence(run))
    end

    def test_a_stray_query_breaks_no_guard_unless_its_margin_is_named
      assert_equal %w[better], verdicts(with_queries(changed("time" => 0.8), 0.0, 0.01))
      assert_equal %w[mixed], verdicts(with_queries(changed("time" => 0.8), 0.0, 1.0))
      named = changed({"time" => 0.8}, margins: {"queries" => 0.0})
      assert_equal %w[mixed], verdicts(with_queries(named, 10.0, 10.1))
    end

    def test_a_query_in_a_loop_is_seen_in_a_rare_action
      run = with_queries(changed("time" => 0.8), 10.0, 10.4)
      assert_equal %w[better], verdicts(with_actions(run, "queries", browse: [10.0, 10.0], checkout: [2.0, 4.0]))
      looping = with_actions(run, "queries", browse: [10.0, 10.0], checkout: [2.0, 21.0])
      assert_includes sentence(looping), "but checkout makes 21 queries in place of 2"
    end

    def test_the_queries_of_the_mix_do_not_repeat_those_of_the_action_to_blame
      run = with_queries(changed("time" => 1.6), 2.0, 10.0)
      looping = with_actions(run, "queries", browse: [2.0, 2.0], checkout: [2.0, 21.0])
      assert_equal ["checkout makes 21 queries"], sentence(looping).scan(/\w+ makes \S+ queries/)
    end

    def test_p99_of_a_few_actions_is_no_guard
      run = changed("time" => 0.8, "p99" => 1.7)
      assert_equal %w[better], verdicts(run.with(pilots: run.pilots.map { |pilot| pilot.with(actions: 20) }))
    end

    def test_rounds_go_on_while_a_guard_is_open
      run = with_tail([1.2, 2.6, 1.1, 2.2, 1.5])
      refute Analysis::Stopping.new(run).done?("forum")
      assert Analysis::Stopping.new(run.with(plan: run.plan.with(awaits_guards: false))).done?("forum")
      assert Analysis::Stopping.new(with_tail([0.6, 1.9, 0.7, 1.4, 1.0])).done?("forum")
      assert Analysis::Stopping.new(with_tail([1.7, 1.72, 1.69, 1.7, 1.71])).done?("forum")
    end

    def test_a_broken_guard_ends_the_rounds_unless_the_primary_metric_may_be_worse
      {0.98 => true, 1.2 => false}.each do |time, done|
        run = Runs.build(rounds: 5) do |variant, number|
          next {"time" => 1.0, "queries" => 2.0} if variant == "plain"

          {"time" => time + 0.3 * Math.sin(number), "queries" => 21.0}
        end
        assert_equal [%w[mixed], done], [verdicts(run), Analysis::Stopping.new(run).done?("forum")]
      end
    end

    def test_a_likely_loss_that_the_rounds_cannot_prove_withholds_the_gain
      run = with_tail([0.9, 2.8, 1.1, 2.3, 1.6], max_rounds: 5)
      assert_equal %w[inconclusive], verdicts(run)
      assert_match(/but it seems that its p99 is .* in place of .*, which 5 rounds could not settle/, sentence(run))
    end

    def test_a_guard_is_proven_only_at_a_look
      assert_equal %w[mixed], verdicts(with_tail([1.7, 1.72, 1.69, 1.7]))
      refute_includes verdicts(with_tail([1.7, 1.72, 1.69, 1.7], aim: Aim::SIZE)), "mixed"
      refute_includes verdicts(with_tail([1.7, 1.70001])), "mixed"
    end

    def test_the_best_of_several_is_better_overall_and_may_be_tied
      effects = {
        "plain" => {}, "good" => {"time" => 0.9}, "best" => {"time" => 0.7}, "spiky" => {"time" => 0.5, "p99" => 2}
      }
      run = Runs.noisy(effects)
      assert_match(/\Abest is the best of 4 variants on forum: against plain it .*; spiky is mixed\.\z/, headline(run))
      assert_equal [nil, true, nil], json(run)["verdicts"].map { |overall| overall["best"] }

      assert_match(/but not surely ahead of/, headline(Runs.noisy(effects.merge("twin" => {"time" => 0.7}))))
      assert_equal "No variant is shown to be better than plain on forum; a and b are worse.",
        headline(Runs.noisy({"plain" => {}, "a" => {"time" => 1.2}, "b" => {"time" => 1.3}}))
    end

    def test_bad_news_opens_the_report
      run = Runs.build(rounds: 5, workloads: %w[calm busy]) do |variant, number, workload|
        change = {"calm" => 0.5, "busy" => 1.2}.fetch(workload) + number * 0.001
        {"time" => (variant == "plain") ? 1.0 : change}
      end
      assert_match(/\Ayjit is slower than plain on busy/, headline(run))
    end

    private

    def changed(factors = nil, **settings)
      return Runs.noisy({"plain" => {}, "yjit" => settings}) unless factors

      Runs.noisy({"plain" => {}, "yjit" => factors}, **settings)
    end

    def verdicts(run) = Analysis::Verdicts::Overall.all(run).map(&:verdict)

    def overall_of(run) = Analysis::Verdicts::Overall.all(run).first

    def sentence(run) = Reports::Prose::VerdictSentence.new(Analysis::Findings.of(run), overall_of(run)).to_s

    def headline(run) = Reports::Prose::Headlines.new(Analysis::Findings.of(run)).to_a.first

    def json(run) = JSON.parse(Reports::Json.new(Analysis::Findings.of(run)).to_s)

    def doubted(run, code: "some_doubt", **fields)
      caveat = Caveat.new(code:, message: "A doubt.", workload: "forum", **fields)
      run.with(pilots: run.pilots.map { |pilot| pilot.with(caveats: [caveat]) })
    end

    def with_trials(run)
      rounds = run.rounds.map do |round|
        round.with(trials: round.trials.each_with_index.map { |trial, side| yield trial, side, round.number })
      end
      run.with(rounds:)
    end

    def with_queries(run, *counts)
      with_trials(run) { |trial, side| trial.with(readings: trial.readings.merge("queries" => counts.fetch(side))) }
    end

    # Each action has the baseline's reading and the variant's. The variant's clock wobbles a little.
    def with_actions(run, metric, **actions)
      with_trials(run) do |trial, side, number|
        wobble = (metric == "time") ? 1 + side * number * 0.001 : 1
        trial.with(actions: actions.to_h { |name, values| [name.to_s, {metric => values.fetch(side) * wobble}] })
      end
    end

    def with_tail(ratios, **settings)
      Runs.build(rounds: ratios.size, **settings) do |variant, number|
        next {"time" => 0.01, "p99" => 0.03} if variant == "plain"

        {"time" => 0.008 + number * 1e-5, "p99" => 0.03 * ratios.fetch(number - 1)}
      end
    end
  end
end
