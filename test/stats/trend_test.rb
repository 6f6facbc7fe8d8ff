# frozen_string_literal: true

require "test_helper"

module Railgauge
  class TrendTest < Test
    def test_the_change_is_that_from_the_start_of_the_span_to_its_end
      trend = Stats::Trend.new([[0.0, 1.0, 2.0, 3.0], [5.0, 6.0, 7.0, 8.0]])
      assert_in_delta 4.0, trend.change
      assert_in_delta 1.5, trend.end_above_mean
      assert_predicate trend, :sure?
      assert_predicate trend, :always_rising?
    end

    def test_level_series_have_no_trend
      refute_predicate Stats::Trend.new([[0.1] * 8] * 3), :sure?
      assert_raises(ArgumentError) { Stats::Trend.new([[1.0, 2.0]]) }
    end

    def test_noise_is_seldom_a_trend_even_where_it_wanders
      random = Random.new(1)
      assert_operator 500.times.count { noisy(random, slope: 0.0).sure? }, :<=, 2
      assert_operator 500.times.count { wandering(random).sure? }, :<=, 15
    end

    def test_a_slope_of_four_times_the_noise_is_found_and_does_not_level_off
      random = Random.new(2)
      trends = Array.new(200) { noisy(random, slope: 4.0) }
      assert_operator trends.count(&:sure?), :>=, 190
      assert_operator trends.count(&:levels_off?), :<=, 3
    end

    def test_a_rise_that_ends_levels_off
      assert_predicate Stats::Trend.new([[0.0, 2.0, 3.0, 3.5, 3.6, 3.6, 3.6, 3.6]]), :levels_off?
    end

    private

    def noisy(random, slope:)
      Stats::Trend.new(Array.new(5) { Array.new(8) { |step| slope * step / 8 + Runs.normal(random) } })
    end

    def wandering(random)
      series = Array.new(5) do
        level = 0.0
        Array.new(8) { level += Runs.normal(random) }
      end
      Stats::Trend.new(series)
    end
  end
end
