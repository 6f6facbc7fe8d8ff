# frozen_string_literal: true

require "test_helper"

module Railgauge
  class GcSpanTest < Test
    include FakeSlots

    Seen = Struct.new(:variant, :gc_rhythm, :turn_seconds)

    def test_collections_within_one_step_are_spread_over_it
      cycle = Measuring::Pilots::GcCycle.new.counted(1, age: 40).counted(1, age: 80).counted(3, age: 120)
      assert_equal [40, 80, 120], cycle.ages
    end

    def test_gaps_are_steady_once_ruby_has_stopped_raising_its_limit
      growing = [100, 120, 144, 173, 207]
      refute cycle(growing).steady?(step: 5)
      grown = cycle(growing + [250] * 4)
      assert grown.steady?(step: 5)
      assert_equal [250, 537], [grown.period, grown.grown_at]
    end

    def test_a_trial_covers_three_periods_of_the_variant_that_collects_most_seldom
      pilot = fit([200] * 4, [1600] * 4)
      assert_equal [4800, 1600, 100], [pilot.actions, pilot.gc_period, pilot.warmup]
    end

    def test_the_warm_up_lasts_until_collections_have_stopped_growing_rarer
      assert_equal 300 + 600, fit([200, 400, 800, 800], [800] * 4).warmup
    end

    def test_a_budget_takes_periods_away_and_below_one_leaves_the_sizes
      assert_equal 1600, fit([200] * 4, [1600] * 4, budget_seconds: 60.0).actions
      pilot = fit([200] * 4, [1600] * 4, budget_seconds: 30.0)
      assert_equal [500, nil], [pilot.actions, pilot.gc_period]
    end

    def test_variants_without_a_major_gc_are_noted_and_need_no_longer_trial
      pilot = fit([], [])
      assert_equal [500, %w[a b]], [pilot.actions, pilot.without_major_gc]
    end

    private

    def cycle(gaps) = Measuring::Pilots::GcCycle.new(ages: gaps.each_index.map { |index| gaps[..index].sum })

    # An action takes a millisecond.
    def fit(*gaps, budget_seconds: Float::INFINITY)
      observations = %w[a b].zip(gaps).map do |name, own_gaps|
        rhythm = Measuring::Pilots::GcRhythm.new(major: cycle(own_gaps), from_age: 300, watched_long: true)
        Seen.new(name, rhythm, 0.001)
      end
      allowance = Measuring::Trials::Allowance.of(budget_seconds, variants: 2)
      attempt = attempt_of(fake_slots("a", "b"), seed: 1).with(allowance:)
      pilot = Pilot.new(workload: "bench", schedule: "interleaved", actions: 500, warmup: 100)
      Measuring::Pilots::GcSpan.new(attempt, observations).fit(pilot)
    end
  end
end
