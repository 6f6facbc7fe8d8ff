# frozen_string_literal: true

require "test_helper"

module Railgauge
  # A trial here has 400 actions after 200, and a block gives a variant's time at a place from 0 to 1 within it.
  class AgeCaveatsTest < Test
    UNSETTLED = Caveat.new(code: "warmup_unsettled", message: "It never settled.", workload: "forum")

    def test_a_gain_that_decays_is_withheld_with_the_age_at_which_it_is_gone
      caveat, = caveats(measured { |place| 0.89 + 0.02 * place })
      assert_equal ["ratio_drifts", "yjit", true], [caveat.code, caveat.variant, caveat.undermines]
      assert_match(/\Aits gain shrinks as it runs, and would be gone after about 2,\d00 actions\z/, caveat.clause)
    end

    def test_a_slower_decay_is_said_in_the_first_sentence
      caveat, = caveats(measured(noise: 0.002) { |place| 0.9 + 0.007 * place })
      refute caveat.undermines
      assert_match(/would be gone after about \d,\d00 actions/, caveat.clause)
    end

    def test_a_decay_is_seen_although_a_busy_machine_holds_up_many_actions
      random = Random.new(1)
      busy = -> { (random.rand < 0.3) ? random.rand(4.0) : 0.0 }
      run = measured(baseline: proc { 1 + busy.call }, samples: 160) { |place| 0.85 + 0.04 * place + 0.87 * busy.call }
      assert_equal [true], caveats(run).map(&:undermines)
    end

    def test_a_large_gain_stands_against_a_small_drift
      assert_empty caveats(measured { |place| 0.4 * (1 + 0.03 * place) })
    end

    def test_a_gain_that_grows_stands
      assert_equal [[false, nil]], effects(measured { |place| 0.85 - 0.1 * place })
    end

    def test_a_decay_that_has_ended_is_judged_by_where_it_ended
      assert_equal [[false, nil]], effects(measured { |place| (place < 0.25) ? 0.7 : 0.8 })
      fading = measured { |place| [0.8 + 0.5 * place, 1.0].min }
      assert_equal [[true, "its gain fades within a trial"]], effects(fading)
    end

    def test_equal_times_that_are_parting_are_no_equivalence
      assert_equal [[true, "it loses ground the longer it runs"]], effects(measured { |place| 0.99 + 0.02 * place })
      warming = measured { |place| 1.05 - 0.1 * place }
      assert_equal [[true, "it was still gaining ground when its trials ended"]], effects(warming)
    end

    def test_work_that_grows_on_both_sides_does_not_make_a_saving_a_decay
      assert_empty caveats(measured(baseline: ->(place) { 1 + 0.1 * place }) { |place| 0.85 + 0.1 * place })
    end

    def test_a_drift_in_time_leaves_a_verdict_on_memory_alone
      assert_equal [[false, nil]], effects(measured(primary: ["pss"]) { |place| 0.85 + 0.1 * place })
    end

    def test_identical_variants_are_seldom_doubted_whatever_the_noise_and_the_rounds
      runs = [[2, 0.3], [3, 0.01], [5, 0.1]].flat_map do |rounds, noise|
        Array.new(40) { |seed| measured(rounds:, max_rounds: rounds, noise:, seed:) { 1.0 } }
      end
      assert_operator runs.count { |run| caveats(run).any? }, :<=, 1
    end

    def test_actions_that_keep_slowing_are_named_from_two_rounds_on
      pile = ->(place) { 1 + place }
      caveat, *others = caveats(measured(rounds: 2, baseline: pile, &pile))
      assert_empty others
      assert_equal ["warmup_unsettled", nil, "actions keep slowing"], [caveat.code, caveat.variant, caveat.clause]
      assert_equal "actions keep slowing under yjit", caveats(measured(&pile)).first.clause
    end

    def test_a_pilot_that_gave_up_on_noise_leaves_the_verdict
      random = Random.new(1)
      assert_equal [UNSETTLED], caveats(unsettled(Array.new(32) { 0.9 * Math.exp(0.1 * Runs.normal(random)) }))
    end

    def test_a_pilot_that_gave_up_on_a_decay_undermines_it
      run = unsettled(Array.new(32) { |block| 0.8 + 0.004 * block })
      assert_equal [[true, "it was still losing ground when the pilot gave up"]], effects(run)
    end

    private

    def caveats(run) = Analysis::RunCaveats.of(run)

    def effects(run) = caveats(run).map { |caveat| [caveat.undermines, caveat.clause] }

    def unsettled(curve)
      run = measured { 0.9 }
      run.with(pilots: [run.pilots.first.with(caveats: [UNSETTLED], curves: {"plain" => [1.0] * 32, "yjit" => curve})])
    end

    def measured(baseline: proc { 1.0 }, rounds: 5, noise: 0.005, seed: 1, samples: 40, **settings, &variant)
      random = Random.new(seed)
      run = Runs.build(rounds:, **settings) { {} }
      timed = run.rounds.map do |round|
        trials = round.trials.zip([baseline, variant]).map { |trial, time| timed(trial, time, samples, noise, random) }
        round.with(trials:, warmup: 200)
      end
      run.with(rounds: timed)
    end

    def timed(trial, time, samples, noise, random)
      durations = Array.new(samples) do |index|
        0.01 * time.call((index + 0.5) / samples) * Math.exp(noise * Runs.normal(random))
      end
      trial.with(durations:, readings: {"time" => durations.sum / samples, "pss" => 1e8})
    end
  end
end
