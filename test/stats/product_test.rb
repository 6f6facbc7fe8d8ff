# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ProductTest < Test
    def test_reaches_add_as_errors_do
      product = Stats::Product.of([Stats::Estimate.new(mean: 0.1, standard_error: 0.03, df: 9, count: 10)] * 4)

      assert_in_delta 0.4, product.mean
      assert_in_delta 2 * 0.03 * 3.6897, product.reach, 1e-4
    end

    def test_a_run_that_stopped_on_a_small_spread_by_chance_gets_that_of_the_others
      noisy = Stats::Estimate.of([-0.1, 0.1] * 15)
      lucky = Stats::Estimate.of([0.1, 0.101, 0.099])

      assert_equal "inconclusive", Stats::Product.of([noisy, lucky]).verdict(margin: 0.02, better: :lower)
    end

    def test_counts_that_repeat_exactly_have_an_exact_product
      product = Stats::Product.of([Stats::Estimate.of([0.015] * 3)] * 2)

      assert_equal [0.0, "worse"], [product.reach, product.verdict(margin: 0.02, better: :lower)]
      assert_equal "better", product.verdict(margin: 0.02, better: :higher)
    end

    def test_a_history_without_drift_is_seldom_said_to_have_one_at_any_run
      [0.01, 0.05].product([true, false]).each do |spread, gate|
        simulation = SimulatedHistory.new(spread:, gate:, random: Random.new(1))
        histories = Array.new(40) { simulation.products(runs: 10, change: 0.0) }

        assert_operator histories.count { |products| products.any? { |one| SimulatedHistory.drift?(one) } }, :<=, 2
      end
    end

    def test_ten_small_losses_that_pass_a_gate_add_up
      simulation = SimulatedHistory.new(spread: 0.01, gate: true, random: Random.new(2))
      totals = Array.new(20) { simulation.products(runs: 10, change: 0.015).last }

      assert(totals.all? { |total| SimulatedHistory.drift?(total) })
      assert(totals.all? { |total| Math.log(1.16).between?(total.low, total.high) })
    end
  end
end
