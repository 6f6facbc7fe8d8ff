# frozen_string_literal: true

require "test_helper"
require_relative "probabilities"

module Railgauge
  class StatsPropertiesTest < Test
    include Probabilities

    MIRROR = {"better" => "worse", "worse" => "better"}.freeze

    def setup
      @random = Random.new(7)
      @rule = Stats::Rule.for_log_ratios(level: 0.9875, margin: 0.02)
    end

    def test_quantile_undoes_cdf
      200.times do
        t = @random.rand(-8.0..4.0)
        df = @random.rand(1.0..300.0)
        assert_in_delta t, Stats::StudentT.quantile(cdf(t, df), df), 1e-8
        assert_in_delta 1, cdf(t, df) + cdf(-t, df), 1e-14
      end
    end

    def test_swapping_the_variants_mirrors_the_interval_and_the_verdict
      verdicts = samples.product([Stats::Paired, Stats::Welch]).map do |(a, b), test|
        forward = test.log_ratio(a, b)
        backward = test.log_ratio(b, a)
        assert_in_delta forward.interval(0.95).first, -backward.interval(0.95).last, 1e-12
        verdict = @rule.verdict(forward)
        assert_equal MIRROR.fetch(verdict, verdict), @rule.verdict(backward)
        verdict
      end
      assert_equal Comparison::VERDICTS.sort, verdicts.uniq.sort
    end

    def test_the_unit_changes_nothing
      samples.product([1e-9, 1e9]) do |(a, b), factor|
        scaled = [a, b].map { |values| values.map { |value| value * factor } }
        assert_in_delta p_value(Stats::Paired.log_ratio(a, b)), p_value(Stats::Paired.log_ratio(*scaled)), 1e-9
        assert_in_delta p_value(Stats::Paired.difference(a, b)), p_value(Stats::Paired.difference(*scaled)), 1e-9
      end
    end

    def test_drift_that_a_pair_shares_cancels
      samples.each do |a, b|
        drift = a.map { @random.rand(0.5..2.0) }
        drifted = [a, b].map { |values| values.zip(drift).map { |value, factor| value * factor } }
        steady_error = Stats::Paired.log_ratio(a, b).standard_error
        assert_in_delta steady_error, Stats::Paired.log_ratio(*drifted).standard_error, 1e-12
      end
    end

    def test_impossible_input_is_refused
      assert_raises(ArgumentError) { Stats::Descriptive.mean([]) }
      assert_raises(ArgumentError) { Stats::Descriptive.percentile([1.0], 101) }
      assert_raises(ArgumentError) { Stats::StudentT.quantile(1.0, 5) }
      assert_raises(ArgumentError) { cdf(1.0, 0) }
      assert_raises(ArgumentError) { Stats::Paired.log_ratio([1.0, 0.0], [1.0, 1.0]) }
      assert_raises(ArgumentError) { Stats::Paired.difference([1.0], [1.0, 2.0]) }
      assert_raises(ArgumentError) { Stats::Welch.log_ratio([1.0, -1.0], [1.0, 1.0]) }
    end

    private

    def samples
      Array.new(100) do
        size = @random.rand(3..30)
        centres = [1.0, @random.rand(0.94..1.06)]
        centres.map { |centre| Array.new(size) { centre * Math.exp(Runs.normal(@random) * 0.01) } }
      end
    end
  end
end
