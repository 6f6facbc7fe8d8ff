# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RuleTest < Test
    def setup
      @rule = Stats::Rule.for_log_ratios(level: 0.95, margin: 0.02)
    end

    def test_an_interval_inside_the_margin_is_equivalent_even_if_it_excludes_no_change
      assert_equal "equivalent", @rule.verdict(estimate(0.01, 0.001))
    end

    def test_a_change_needs_an_estimate_outside_the_margin_and_an_interval_without_zero
      assert_equal "worse", @rule.verdict(estimate(0.025, 0.005))
      assert_equal "better", @rule.verdict(estimate(-0.025, 0.005))
      assert_equal "inconclusive", @rule.verdict(estimate(0.015, 0.005))
      assert_equal "inconclusive", @rule.verdict(estimate(0.05, 0.03))
    end

    def test_higher_can_be_better
      rule = @rule.with(better: :higher)
      assert_equal %w[better worse], [0.1, -0.1].map { |mean| rule.verdict(estimate(mean, 0.01)) }
    end

    def test_only_a_count_may_repeat_exactly
      repeat = Stats::Paired.log_ratio([100.0, 200.0, 300.0], [110.0, 220.0, 330.0])
      assert_equal ["inconclusive", nil], [@rule.verdict(repeat), @rule.rounds_for_verdict(repeat)]
      assert_equal "worse", @rule.with(counted: true).verdict(repeat)
      assert_equal "equivalent", @rule.with(counted: true).verdict(Stats::Estimate.of([0.0, 0.0]))
      assert_equal "inconclusive", @rule.with(counted: true).verdict(Stats::Estimate.of([0.5]))
    end

    def test_differences_have_the_same_margin_as_ratios
      rule = Stats::Rule.for_differences(level: 0.95, margin: 0.25, baseline: 10.0)
      assert_equal [-2.0, 2.5], [rule.lower, rule.upper]
    end

    def test_the_rounds_needed_are_the_fewest_that_would_do
      [0.0, 0.01, -0.012, 0.03, -0.05].each do |mean|
        needed = @rule.rounds_for_verdict(estimate(mean, 0.1 / Math.sqrt(10)))
        assert_equal "inconclusive", verdict_after(needed - 1, mean)
        refute_equal "inconclusive", verdict_after(needed, mean)
      end
    end

    def test_an_estimate_at_the_edge_of_the_margin_does_not_need_endless_rounds
      assert_operator @rule.rounds_for_verdict(estimate(0.0198, 0.005)), :<, 100
    end

    def test_no_count_of_rounds_can_prove_a_margin_of_zero
      assert_nil Stats::Rule.for_log_ratios(level: 0.95, margin: 0.0).rounds_for_verdict(estimate(0.0, 0.01))
    end

    private

    def estimate(mean, standard_error, count: 10) = Stats::Estimate.new(mean:, standard_error:, df: count - 1, count:)

    def verdict_after(count, mean) = @rule.verdict(estimate(mean, 0.1 / Math.sqrt(count), count:))
  end
end
