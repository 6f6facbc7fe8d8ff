# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Each side is its time in ms and its queries, as measured at the latency.
  class BreakEvenTest < Test
    def test_it_counts_from_the_latency_that_the_trials_had
      assert_flip [0.002, "over", "worse"], [40, 2], [21, 21]
      assert_flip [0.002, "over", "better"], [21, 21], [40, 2]
    end

    def test_a_gain_from_fewer_queries_ends_below_some_round_trip
      assert_flip [0.0005, "under", "worse"], [30, 21], [20.5, 2]
      assert_match(/, but it makes 2 queries in place of 21, and it is slower once a round .* takes under 0.(49|50)/,
        sentence(run_of([30, 21], [20.5, 2])))
    end

    def test_a_loss_from_more_queries_ends_below_some_round_trip
      assert_flip [0.0005, "under", "better"], [20.5, 2], [30, 21]
    end

    def test_an_equivalent_variant_leaves_the_margin
      assert_flip [0.001 + 0.002 / 0.6, "over", "worse"], [100, 20], [100, 21]
      assert_flip [0.001 - 0.002 / 19.42, "under", "worse"], [100, 21], [100, 2]
      assert_flip [0.1 * (1 - 1 / 1.02) / (21 / 1.02 - 2), "over", "better"], [100, 21], [100, 2], latency: 0.0
      assert_match(/is equivalent .*, but it makes 21 queries in place of 20, and it is slower once .* over 4\.\d\d ms/,
        sentence(run_of([100, 20], [100, 21])))
    end

    def test_none_is_named_that_may_be_below_zero
      [[[40, 21], [15, 2]], [[40, 21], [21.001, 2]], [[15, 2], [40, 21]]].each do |sides|
        run = run_of(*sides)
        refute_includes verdict(run), "break_even"
        refute_includes sentence(run), "round trip"
      end
    end

    def test_one_out_of_reach_is_only_in_the_json
      run = run_of([100, 20], [50, 21])
      assert_in_delta 0.051, verdict(run).fetch("break_even"), 0.001
      refute_includes sentence(run), "round trip"
      assert_includes sentence(run_of([1000, 20], [990, 21], latency: 0.02, margin: 0.005)), "round trip"
    end

    private

    def assert_flip((seconds, side, beyond), before, after, **settings)
      found = verdict(run_of(before, after, **settings))
      assert_equal [side, beyond], found.values_at("break_even_side", "break_even_verdict")
      assert_in_epsilon seconds, found.fetch("break_even"), 0.02
    end

    def run_of(*sides, latency: 0.001, **settings)
      before, after = sides.map { |time, queries| {index: {time:, queries:}} }
      ActionRuns.of(before, after, noise: 0.0002, workload: {database_latency_seconds: latency}, **settings)
    end

    def verdict(run) = JSON.parse(Reports::Json.new(Analysis::Findings.of(run)).to_s).dig("verdicts", 0)

    def sentence(run) = Reports::Prose::Headlines.new(Analysis::Findings.of(run)).to_a.last
  end
end
