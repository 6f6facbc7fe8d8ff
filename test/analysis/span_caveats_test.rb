# frozen_string_literal: true

require "test_helper"

module Railgauge
  # A trial here has 400 actions, which take the baseline 4 s.
  class SpanCaveatsTest < Test
    RAISED = {"yjit" => {"gc" => {"oldmalloc_limit" => 128_000_000}}}.freeze
    WITH_JIT = {"yjit" => {"jit" => "yjit"}}.freeze
    IDLE = {counters: {"jit.compiled_iseq_count" => 0.0}}.freeze

    def test_a_gain_that_is_a_major_gc_put_off_is_withheld
      run = measured(gc(1.0, majors: 2, share: 0.08), gc(0.935, majors: 0, share: 0.01), setups: RAISED)
      caveat, = Analysis::RunCaveats.of(run)
      assert_equal ["no_major_gc", "yjit", true], [caveat.code, caveat.variant, caveat.undermines]
      assert_equal "trials of yjit ended without a major GC, whose cost may only be put off", caveat.clause
    end

    def test_a_gain_far_beyond_the_gcs_time_stands
      run = measured(gc(1.0, majors: 2, share: 0.08), gc(0.6, majors: 0, share: 0.01), setups: RAISED)
      assert_equal({"no_major_gc" => false}, effects(run))
    end

    def test_any_gain_in_p99_may_be_the_pauses_that_were_put_off
      sides = [gc(1.0, majors: 2, share: 0.02), gc(0.6, majors: 0, share: 0.01)]
      sides.each { |side| side[:readings]["p99"] = 3 * side[:readings]["time"] }
      assert_equal({"no_major_gc" => true}, effects(measured(*sides, setups: RAISED, primary: ["p99"])))
    end

    def test_trials_that_cover_the_period_are_no_doubt
      assert_empty effects(measured(gc(1.0, majors: 6, share: 0.08), gc(0.95, majors: 3, share: 0.03), setups: RAISED))
    end

    def test_trials_that_start_anywhere_in_the_period_may_each_have_one_major_gc_or_none
      run = measured(gc(1.0, majors: 1, share: 0.06), gc(0.96, majors: 1, share: 0.02), setups: RAISED)
      unlucky = measured(gc(1.0, majors: 1, share: 0.06), gc(0.96, majors: 0, share: 0.02)).rounds.first
      run = run.with(rounds: [unlucky, *run.rounds.drop(1)])
      assert_equal({"no_major_gc" => true}, effects(run))
      assert_empty effects(run.with(pilots: [run.pilots.first.with(gc_period: 400)]))
    end

    def test_a_major_gc_that_never_falls_due_is_a_doubt_only_in_short_trials
      run = measured(gc(1.0, majors: 0, share: 0.05), gc(0.96, majors: 0, share: 0.01), setups: RAISED)
      assert_equal({"no_major_gc" => true}, effects(run))
      assert_empty effects(watched(run))
      cheap = {majors: 0, major_seconds: 0.01}
      assert_empty effects(measured(gc(1.0, share: 0.05, **cheap), gc(0.96, share: 0.01, **cheap), setups: RAISED))
    end

    def test_a_gc_that_is_off_is_a_doubt_however_long_it_was_watched
      off = gc(0.95, majors: 0, share: 0.0, collections: 0)
      run = watched(measured(gc(1.0, majors: 0, share: 0.08), off, setups: {"yjit" => {"gc" => {"disabled" => true}}}))
      assert_match(/without any GC/, Analysis::RunCaveats.of(run).find(&:undermines).clause)
    end

    def test_a_lone_major_gc_undermines_only_a_difference_that_it_could_make
      baseline = gc(1.0, majors: 1, share: 0.2)
      assert_equal({"lone_major_gc" => true}, effects(measured(baseline, gc(0.95, majors: 0, share: 0.16))))
      assert_equal({"lone_major_gc" => false}, effects(measured(baseline, gc(0.8, majors: 0, share: 0.01))))
    end

    def test_an_idle_jit_undermines_a_comparison_of_jits_unless_its_side_leads
      assert_equal({"jit_idle" => true}, effects(measured(side(1.0), side(1.0, **IDLE), setups: WITH_JIT)))
      assert_equal({"jit_idle" => false}, effects(measured(side(1.0), side(0.8, **IDLE), setups: WITH_JIT)))
      assert_equal({"jit_idle" => true}, effects(measured(side(1.0, **IDLE), side(0.8), setups: WITH_JIT)))
      assert_equal({"jit_idle" => false}, effects(measured(side(1.0, **IDLE), side(1.0, **IDLE))))
    end

    def test_a_loop_undermines_a_difference_that_is_small_beside_it
      {0.9 => true, 0.1 => false, 1.0 => false}.each do |ratio, undermines|
        assert_equal({"loop_dominates" => undermines}, effects(measured(looped(1.0), looped(ratio))))
      end
    end

    private

    def effects(run) = Analysis::RunCaveats.of(run).to_h { |caveat| [caveat.code, caveat.undermines] }

    def watched(run) = run.with(pilots: [run.pilots.first.with(without_major_gc: %w[plain yjit])])

    def side(ratio, **fields) = {readings: {"time" => 0.01 * ratio}, **fields}

    def looped(ratio) = side(ratio, diagnostics: {"loop_seconds" => 12.0, "load_seconds" => 12.0 + 4 * ratio})

    def gc(ratio, majors:, share:, collections: 20, major_seconds: 0.2)
      diagnostics = {"major_collections" => majors, "collections" => collections, "major_gc_seconds" => major_seconds}
      readings = {"time" => 0.01 * ratio, "gc_time" => 0.01 * ratio * share}
      {readings:, diagnostics: diagnostics.transform_values(&:to_f)}
    end

    def measured(*sides, **settings)
      run = Runs.build(rounds: 5, **settings) { {} }
      rounds = run.rounds.map do |round|
        round.with(trials: round.trials.zip(sides).map { |trial, fields| trial.with(**fields) })
      end
      run.with(rounds:)
    end
  end
end
