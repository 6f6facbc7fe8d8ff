# frozen_string_literal: true

require "test_helper"

module Railgauge
  class SettlingTest < Test
    WOBBLE = [0.0, 0.001, -0.001, 0.0005, -0.0005].freeze

    def test_rounds_beyond_a_gap_give_no_verdict_and_are_not_measured_again
      run = only(clear(6), 1, 3, 4, 5, 6)
      assert_equal [false, [2], "inconclusive"], [done?(run), stopping(run).wanted("forum"), overall(run).verdict]
    end

    def test_a_finished_workload_leaves_them_out_but_for_the_other_work_that_they_saw
      run = Runs.differing(only(clear(5), 1, 2, 3, 5))
      late = run.rounds.last.with(differences: run.pilots.first.differences)
      run = run.with(pilots: [run.pilots.first.with(differences: [])], rounds: [*run.rounds.first(3), late])
      assert_equal ["different", 3], [overall(run).verdict, overall(run).primary.first.rounds]
      assert_equal [true, false], [late, late.with(differences: [])].map { |round| stopping(run).takes?(round) }
    end

    def test_a_guard_near_its_margin_waits_for_a_fifth_round
      assert_equal [3, 5, 5], [1.05, 1.1, 1.19].map { |tail| rounds_taken { |n| clear(n) { {"p99" => tail} } } }
      assert_equal 5, rounds_taken { |n| clear(n) { |number| {"p99" => [0.6, 1.7, 1.0, 1.0, 1.0][number - 1]} } }
    end

    # The last two rounds are those most likely to prove a loss, at the loosest level that a guard can have.
    def test_no_guard_that_three_rounds_call_clear_can_be_proven_lost_by_five
      random = Random.new(1)
      rule = Stats::Rule.for_log_ratios(level: 0.95, margin: 0.2)
      starts = Array.new(300) { [random.rand(0.2)].product([1, 2, 3]).map { |mean, _| mean + random.rand(0.004) } }
      provable = starts.group_by do |changes|
        (0..100).any? { |step| rule.verdict(Stats::Estimate.of(changes + [step * 0.01] * 2)) == "worse" }
      end
      clear = provable.transform_values { |all| all.count { |one| rule.clear_of_loss?(Stats::Estimate.of(one)) } }
      assert_equal 0, clear.fetch(true)
      assert_operator clear.fetch(false), :>, 80
    end

    def test_a_run_that_was_cut_short_in_doubt_withholds_its_gain
      found = overall(clear(3) { {"p99" => 1.15} })
      assert_equal "inconclusive", found.verdict
      assert_equal ["3 rounds are too few to rule out a loss in p99"], found.doubts.map(&:clause)
    end

    def test_other_gc_settings_and_void_rounds_wait_for_five
      assert_equal 5, rounds_taken { |n| clear(n, setups: {"yjit" => {"gc" => {"RUBY_GC_MALLOC_LIMIT" => 1}}}) }
      void = Void.new(workload: "forum", number: 1, variant: "yjit", cause: "got 500")
      assert_equal 5, rounds_taken { |n| clear(n).with(voids: [void]) }
    end

    def test_what_the_first_sentence_would_tell_is_waited_for
      assert_equal 4, rounds_taken { |n| clear(n) { |number| {"pss" => 1.3 + WOBBLE[number - 1] * 50} } }
      assert_equal 4, rounds_taken { |n| clear(n, time: 1.5) { |number| {"queries" => 9 + WOBBLE[number - 1] * 1500} } }
    end

    def test_work_that_seems_to_move_to_jobs_is_waited_for
      before = {a: {time: 100, job_time: 50, jobs: 1}, b: {time: 900, job_time: 0, jobs: 0}}
      after = {a: {time: 96, job_time: 53, jobs: 1}, b: {time: 500, job_time: 0, jobs: 0}}
      runs = [after, after.merge(a: before[:a])].map { |own| ActionRuns.of(before, own, rounds: 3, noise: 0.006) }
      assert_equal [false, true], runs.map { |run| stopping(run).done?("shop") }
    end

    def test_a_drift_that_five_rounds_would_show_is_seldom_missed_and_none_seldom_delays
      shown = Array.new(60) { |seed| drifting(0.03, seed) }.select { |run| overall(run).doubts.any? }
      missed = shown.count { |run| [3, 4].any? { |n| done?(first(run, n)) && overall(first(run, n)).doubts.none? } }
      assert_operator shown.size, :>=, 20
      assert_operator missed, :<=, shown.size / 10
      assert_operator Array.new(40) { |seed| first(drifting(0.0, seed), 3) }.count { |run| done?(run) }, :>=, 34
    end

    def test_a_gate_stops_once_a_loss_is_ruled_out_and_says_so
      run = unclear(aim: Aim::GATE)
      findings = Analysis::Findings.of(run)
      assert_equal [true, false], [findings.complete, done?(unclear)]
      sentence = Reports::Prose::Headlines.new(findings).to_a.first
      assert_match(/\Ayjit is no worse than plain on forum: any loss in time per action is within the margin/, sentence)
      assert_includes Reports::Comment.new(findings).to_s, "### Railgauge: no worse"
      refute_includes Reports::Junit.new(findings, fail_on: %w[worse]).to_s, "<skipped"
      verdict = JSON.parse(Reports::Json.new(findings).to_s)["verdicts"].first
      assert_equal ["inconclusive", true], verdict.values_at("verdict", "no_worse")
      gates = [%w[worse], %w[inconclusive]].map { |fail_on| Analysis::Gate.new(findings, fail_on:) }
      assert_equal [[true, false], []], [gates.map(&:passed?), gates.first.passed_with_doubt]
    end

    def test_a_gate_still_waits_for_its_guards_and_for_a_metric_that_is_better_high
      refute done?(unclear(aim: Aim::GATE, tails: [1.2, 2.6, 1.1, 2.2, 1.5]))
      assert_equal [false, true], [1, -1].map { |power| done?(unclear(aim: Aim::GATE, metric: "throughput", power:)) }
    end

    def test_a_doubt_leaves_a_gate_inconclusive
      run = unclear(aim: Aim::GATE)
      doubt = Caveat.new(code: "odd", message: "Odd.", undermines: true, clause: "it is odd")
      findings = Analysis::Findings.of(run.with(plan: run.plan.with(caveats: [doubt])))
      assert_equal "inconclusive", findings.verdicts.first.word
      assert_match(/\Ayjit against plain on forum is inconclusive/, Reports::Prose::Headlines.new(findings).to_a.first)
    end

    def test_only_a_gate_that_fails_losses_and_passes_the_rest_stops_so
      lists = [%w[worse], %w[worse different], [], %w[different], %w[worse inconclusive]]
      assert_equal [true, true, false, false, false], lists.map { |words| Analysis::Gate.aim_of(words).gate }
    end

    def test_a_gate_that_is_finished_stays_so_and_one_that_is_not_follows_the_command
      run = unclear(aim: Aim::GATE)
      planning = Store::Planning.new(run.experiment, {})
      assert_equal [true, false], [run, first(run, 2)].map { |stored| planning.plan_to_resume(stored).gate }
    end

    private

    def stopping(run) = Analysis::Stopping.new(run)

    def done?(run) = stopping(run).done?("forum")

    def overall(run) = Analysis::Findings.of(run).verdicts.first

    def only(run, *numbers) = run.with(rounds: run.rounds.select { |round| numbers.include?(round.number) })

    def first(run, count) = run.with(rounds: run.rounds.first(count))

    def rounds_taken = (1..5).find { |count| done?(yield(count)) }

    # A change in time that three rounds show. The block gives the variant's other readings; the baseline's are 1.
    def clear(rounds, time: 0.8, **settings)
      Runs.build(rounds:, **settings) do |variant, number|
        own = {"time" => time}.merge(block_given? ? yield(number) : {})
        own.transform_values { |value| (variant == "plain") ? 1.0 : value + WOBBLE[number % 5] }
      end
    end

    # Perhaps a gain, and surely no loss.
    def unclear(tails: [1.0] * 5, metric: "time", power: 1, **settings)
      Runs.build(rounds: 5, primary: [metric], **settings) do |variant, number|
        next {metric => 1.0, "p99" => 1.0} if variant == "plain"

        {metric => (0.97 + WOBBLE[number - 1] * 20)**power, "p99" => tails[number - 1]}
      end
    end

    def drifting(change, seed)
      random = Random.new(seed)
      run = clear(5)
      rounds = run.rounds.map do |round|
        trials = round.trials.zip([0.0, change]).map do |trial, own|
          trial.with(durations: Array.new(16) { |index| Math.exp(own * index / 16 + 0.015 * Runs.normal(random)) })
        end
        round.with(trials:)
      end
      run.with(rounds:)
    end
  end
end
