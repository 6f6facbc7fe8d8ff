# frozen_string_literal: true

require "test_helper"

module Railgauge
  class SavingsTest < Test
    include Observations

    def test_a_span_is_as_long_as_the_noisiest_variant_needs_between_the_fewest_and_the_usual
      assert_equal [100, 150, 300], [10.0, 150.0, 900.0].map { |need| span(observed(enough_actions: need)) }
    end

    def test_a_span_is_usual_where_the_need_is_unknown_or_no_mean_is_judged
      assert_equal 300, span(observed(enough_actions: nil))
      assert_equal 300, span(observed(enough_actions: 10.0), primary: %w[time p99])
      assert_equal 300, span(observed(enough_actions: 10.0), primary: [])
      assert_equal 300, span(observed(enough_actions: 10.0, never_idle: true))
    end

    def test_variants_warm_up_together_unless_they_could_meet
      assert together?
      refute together?(observations: observed(services: ["Redis"]))
      refute together?(workload: WORKLOAD.with(allow: ["127.0.0.1:9200"]))
      refute together?(pilot: PILOT.with(parallel: true))
      refute together?(primary: ["warmup_time"])
      refute together?(turn_seconds: 0.0002)
    end

    def test_a_collection_that_is_too_cheap_to_matter_is_not_waited_for
      seldom = observed(turn_seconds: 0.01, collections_per_action: 0.001).first
      assert_in_delta 5000, seldom.actions_to_collect
      assert_in_delta 5000, seldom.with(collection_seconds: 0.5).actions_to_collect
      assert_in_delta 40, seldom.with(collection_seconds: 0.002).actions_to_collect
      assert_in_delta 40, seldom.with(collection_seconds: 0.002, collections_per_action: 0.0).actions_to_collect
    end

    def test_the_actions_that_a_contrast_asks_for_give_about_the_spread_of_fresh_processes
      random = Random.new(17)
      [0.03, 0.1, 0.3].each do |noise|
        needs = Array.new(60) { enough_actions { Math.exp(noise * Math.sqrt(12) * (random.rand - 0.5)) } }.compact
        assert_operator needs.size, :>, 45
        assert_in_delta 0.007, noise / Math.sqrt(Stats::Descriptive.mean(needs)), 0.001
      end
    end

    def test_a_large_change_needs_fewer_actions_unless_variants_are_ranked
      scatter = ->(index) { [1.02, 0.98, 0.98, 1.02][index / 20 % 4] }
      unchanged = enough_actions(&scatter)
      assert_operator enough_actions { |index| 0.5 * scatter.call(index) }, :<, unchanged / 30
      assert_in_delta unchanged, enough_actions(ranked: true) { |index| 0.5 * scatter.call(index) }, 0.01
    end

    def test_a_seldom_spike_asks_for_a_long_span
      assert_operator enough_actions { |index| (index == 70) ? 30.0 : 1.0 }, :>, 1000
    end

    def test_a_hint_of_a_trend_leaves_the_need_unknown
      assert_nil enough_actions { |index| 0.8 + index * 0.0001 }
    end

    private

    def span(observations, primary: ["time"])
      Measuring::Pilots::Savings.new(pilot_attempt(primary:), observations).span(usual: 300.0, fewest: 100.0)
    end

    def together?(observations: observed, pilot: PILOT, turn_seconds: 0.01, **settings)
      Measuring::Pilots::Savings.new(pilot_attempt(**settings), observations).together?(pilot, turn_seconds:)
    end

    def enough_actions(ranked: false, &ratio)
      baseline, variant = [[1.0] * 160, Array.new(160, &ratio)].map { |times| Analysis::Spans::Course.of(times) }
      Measuring::Pilots::Contrast.new(variant.over(baseline), actions: 160).enough_actions(ranked:)
    end
  end
end
