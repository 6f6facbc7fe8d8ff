# frozen_string_literal: true

require "test_helper"
require_relative "crossing_simulation"

module Railgauge
  class LooksTest < Test
    def test_thirty_rounds_have_a_look_after_each_from_the_third
      assert_equal Stats::Looks.new(rounds: [*3..30], level: 0.99431), Stats::Looks.for(max_rounds: 30)
    end

    # Stored plans have these, and need them again when they gain a workload under load.
    def test_looks_every_five_rounds_keep_their_levels
      assert_equal Stats::Looks.new(rounds: [5, 10, 15, 20, 25, 30], level: 0.9875), in_fives(max_rounds: 30)
      assert_equal 0.99619, in_fives(max_rounds: 30, comparisons: 3).level
    end

    def test_the_last_round_is_always_a_look
      assert_equal [5, 10, 12], in_fives(max_rounds: 12).rounds
      [2, 3].each do |max_rounds|
        assert_equal Stats::Looks.new(rounds: [max_rounds], level: 0.95), Stats::Looks.for(max_rounds:)
      end
    end

    def test_exact_rounds_are_one_look_at_95_percent
      assert_equal Stats::Looks.new(rounds: [20], level: 0.95), Stats::Looks.for(max_rounds: 20, exact: true)
      assert_equal 0.975, Stats::Looks.for(max_rounds: 20, exact: true, comparisons: 2).level
    end

    # Guards take the same levels, at a far smaller risk each.
    def test_the_true_risk_is_just_under_each_comparisons_share
      [[4, 1], [10, 3], [30, 1], [30, 50], [30, 10_000], [80, 1]].each do |max_rounds, comparisons|
        risk = CrossingSimulation.new(Stats::Looks.for(max_rounds:, comparisons:)).risk(1500)
        assert_includes 0.04..0.05, risk * comparisons
      end
    end

    def test_more_rounds_never_loosen_the_level
      limits = [2, 5, 6, 9, 10, 11, 29, 30, 31, 60, 61, 76, 200, 999]
      levels = limits.map { |max_rounds| Stats::Looks.for(max_rounds:).level }
      assert_equal levels.sort, levels
    end

    def test_long_schedules_are_thinned
      rounds = in_fives(max_rounds: 1000).rounds
      assert_equal [26, 1000], [rounds.size, rounds.last]
      assert_equal rounds.uniq.sort, rounds
    end

    def test_one_round_cannot_give_an_interval
      assert_raises(ArgumentError) { Stats::Looks.for(max_rounds: 1) }
    end

    def test_the_bound_matches_pococks_table
      table = {1 => 0.05, 2 => 0.0294, 3 => 0.0221, 4 => 0.0182, 5 => 0.0158, 10 => 0.0106, 20 => 0.0075}
      table.each do |looks, alpha|
        assert_in_delta alpha, Stats::Pocock.new([*1..looks]).alpha_per_look(0.05), 0.00006
      end
    end

    private

    def in_fives(**settings) = Stats::Looks.for(every_round: false, **settings)
  end
end
