# frozen_string_literal: true

require "test_helper"

module Railgauge
  class LooksTest < Test
    def test_thirty_rounds_are_six_looks_at_98_75_percent
      assert_equal Stats::Looks.new(rounds: [5, 10, 15, 20, 25, 30], level: 0.9875), Stats::Looks.for(max_rounds: 30)
    end

    def test_the_last_round_is_always_a_look
      assert_equal [5, 10, 12], Stats::Looks.for(max_rounds: 12).rounds
      assert_equal Stats::Looks.new(rounds: [2], level: 0.95), Stats::Looks.for(max_rounds: 2)
    end

    def test_exact_rounds_are_one_look_at_95_percent
      assert_equal Stats::Looks.new(rounds: [20], level: 0.95), Stats::Looks.for(max_rounds: 20, exact: true)
      assert_equal 0.975, Stats::Looks.for(max_rounds: 20, exact: true, comparisons: 2).level
    end

    def test_comparisons_share_the_risk
      levels = [0, 1, 3].map { |comparisons| Stats::Looks.for(max_rounds: 30, comparisons:).level }
      assert_equal [0.9875, 0.9875, 0.99619], levels
    end

    # Six looks that never agreed would need a sixth of the risk each, so no right answer is much below that.
    def test_many_comparisons_get_less_than_their_share_of_one_comparisons_alpha
      [2, 10, 1000].each do |comparisons|
        alpha = 1 - Stats::Looks.for(max_rounds: 30, comparisons:).level
        assert_includes (0.05 / 6)..0.012, alpha * comparisons
      end
    end

    def test_more_rounds_never_loosen_the_level
      limits = [2, 5, 6, 9, 10, 11, 29, 30, 31, 60, 61, 76, 200, 999]
      levels = limits.map { |max_rounds| Stats::Looks.for(max_rounds:).level }
      assert_equal levels.sort, levels
    end

    def test_long_schedules_are_thinned
      rounds = Stats::Looks.for(max_rounds: 1000).rounds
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
  end
end
