# frozen_string_literal: true

require "test_helper"

module Railgauge
  class StoppingTest < Test
    CLEAR = {"plain" => {}, "yjit" => {"time" => 0.8}}.freeze
    SAME = {"plain" => {}, "again" => {}}.freeze

    def test_a_clear_change_stops_at_the_first_look_and_no_sooner
      assert_equal [false, false, true], [0, 2, 3].map { |rounds| done?(Runs.noisy(CLEAR, rounds:)) }
    end

    def test_noise_goes_on_to_the_last_look
      assert_equal [false, false, true], [5, 29, 30].map { |rounds| done?(Runs.noisy(SAME, rounds:, noise: 0.2)) }
    end

    def test_every_primary_comparison_needs_a_verdict
      refute done?(Runs.noisy(CLEAR.merge(SAME), noise: 0.03))
      refute done?(Runs.noisy(CLEAR, noise: 0.03, primary: %w[time p99]))
      assert done?(Runs.noisy(CLEAR, noise: 0.03))
    end

    def test_exact_rounds_never_stop_early
      runs = [5, 10].map { |rounds| Runs.noisy(CLEAR, rounds:, max_rounds: 10, exact_rounds: true) }
      assert_equal [false, true], runs.map { |run| done?(run) }
    end

    def test_one_variant_stops_at_the_first_look_unless_the_rounds_are_exact
      assert_equal [false, true], [4, 5].map { |rounds| done?(Runs.noisy({"plain" => {}}, rounds:)) }
      refute done?(Runs.noisy({"plain" => {}}, max_rounds: 10, exact_rounds: true))
    end

    def test_a_primary_metric_without_readings_cannot_stop_early
      run = Runs.of({"a" => [1.0] * 5, "b" => [2.0] * 5}, metric: "allocations")
      refute done?(run)
      assert_equal 30, expected(run)
    end

    def test_the_expected_rounds_follow_the_noise
      assert_equal [3, 3, 3, 5], [0, 1, 3, 5].map { |rounds| expected(Runs.noisy(CLEAR, rounds:)) }
      assert_equal 30, expected(Runs.noisy(SAME, rounds: 10, noise: 0.2))
      assert_equal 9, expected(Runs.of({"a" => [1.0] * 5, "b" => [0.985, 1.015, 0.985, 1.015, 1.0]}))
    end

    private

    def done?(run) = Analysis::Stopping.new(run).done?("forum")

    def expected(run) = Analysis::Stopping.new(run).expected_rounds("forum")
  end
end
