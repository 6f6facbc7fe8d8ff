# frozen_string_literal: true

require "test_helper"
require_relative "probabilities"

module Railgauge
  # The reference values come from SciPy, statsmodels and mpmath.
  class VectorsTest < Test
    include Probabilities

    VECTORS = JSON.parse(File.read(File.join(FIXTURES, "stats_vectors.json")))

    def test_descriptive_statistics
      VECTORS.fetch("descriptive").each do |vector|
        name, values, variance = vector.values_at("name", "x", "variance_exact")
        assert_close vector["mean"], Stats::Descriptive.mean(values), name, absolute: 0
        percentiles = vector["percentiles"].to_h { |percentile| percentile.values_at("p", "value") }
        percentiles.each { |percent, value| assert_close value, Stats::Descriptive.percentile(values, percent), name }
        assert_close percentiles.fetch(50), Stats::Descriptive.median(values), name
        next assert_raises(ArgumentError) { Stats::Descriptive.variance(values) } unless variance

        assert_close variance, Stats::Descriptive.variance(values), name, absolute: 1e-30
        assert_close Math.sqrt(variance), Stats::Descriptive.stddev(values), name
      end
    end

    def test_t_cdf
      VECTORS.fetch("t_cdf").each do |vector|
        assert_close vector["cdf_mpmath"], cdf(vector["t"], vector["df"]), vector, absolute: 0
        assert_close vector["sf"], cdf(-vector["t"], vector["df"]), vector, absolute: 0
      end
    end

    def test_t_quantile
      VECTORS.fetch("t_quantile").each do |vector|
        assert_close vector["quantile_mpmath"], Stats::StudentT.quantile(vector["p"], vector["df"]), vector
      end
    end

    def test_paired_log_ratios
      VECTORS.fetch("paired_log_t").each do |vector|
        assert_estimate vector, Stats::Paired.log_ratio(vector["a"], vector["b"])
      end
    end

    def test_paired_differences_of_logarithms_are_log_ratios
      VECTORS.fetch("paired_log_t").each do |vector|
        logs = vector.values_at("a", "b").map { |values| values.map { |value| Math.log(value) } }
        assert_estimate vector, Stats::Paired.difference(*logs)
      end
    end

    def test_welch_log_ratios
      VECTORS.fetch("welch_log_t").each do |vector|
        assert_estimate vector, Stats::Welch.log_ratio(vector["a"], vector["b"])
      end
    end

    private

    def assert_estimate(vector, estimate)
      name = vector["name"]
      assert_close vector["log_ratio"], estimate.mean, name
      assert_equal vector["degenerate"], estimate.degenerate?, name
      return assert_no_verdict(estimate) if vector["degenerate"]

      assert_close vector["se"], estimate.standard_error, name
      assert_close vector["df"], estimate.df, name
      assert_close vector["p"], p_value(estimate), name, absolute: 0
      vector["intervals"].each do |interval|
        low, high = estimate.interval(interval["level"])
        assert_close interval["log_low"], low, name
        assert_close interval["log_high"], high, name
      end
      vector["tost"].each { |equivalence| assert_equivalence equivalence, estimate, name }
    end

    # Two one-sided tests at 5% are a 90% interval inside the margin.
    def assert_equivalence(vector, estimate, name)
      assert_close vector["p"], equivalence_p_value(estimate, vector["log_margin"]), name, absolute: 0
      verdict = Stats::Rule.for_log_ratios(level: 0.9, margin: vector["margin"]).verdict(estimate)
      assert_equal vector["equivalent_at_0_05"], verdict == "equivalent", name
    end

    def assert_no_verdict(estimate)
      assert_equal [nil, nil, nil], [estimate.interval(0.95), p_value(estimate), equivalence_p_value(estimate, 0.02)]
      assert_equal "inconclusive", Stats::Rule.for_log_ratios(level: 0.95, margin: 0.02).verdict(estimate)
    end

    def assert_close(expected, actual, label, absolute: 1e-14)
      assert_in_delta expected, actual, [expected.abs * 1e-9, absolute].max, label.to_s
    end
  end
end
