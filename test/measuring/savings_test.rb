# frozen_string_literal: true

require "test_helper"

module Railgauge
  class SavingsTest < Test
    include Observations

    def test_a_span_is_as_long_as_the_noisiest_variant_needs_between_the_fewest_and_the_usual
      spans = [10.0, 150.0, 900.0].map { |need| span(observed(enough_actions: need, boot_seconds: 20.0)) }
      assert_equal [100, 150, 300], spans
    end

    def test_a_quick_start_shortens_the_span_but_not_below_a_ninth_of_the_need
      assert_in_delta 200, span(observed(enough_actions: 400.0, boot_seconds: 0.0, warmup: 100))
      assert_in_delta 250, span(observed(enough_actions: 2250.0, boot_seconds: 0.0, warmup: 1))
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
        needs = Array.new(60) { enough_actions { Math.exp(noise * Math.sqrt(12) * (random.rand - 0.5)) } }
        assert_in_delta 0.007, noise / Math.sqrt(Stats::Descriptive.mean(needs)), 0.001
      end
    end

    def test_a_large_change_needs_fewer_actions_unless_variants_are_ranked
      unchanged = enough_actions { |index| scatter(index, 0.02) }
      assert_operator enough_actions { |index| 0.5 * scatter(index, 0.02) }, :<, unchanged / 30
      assert_in_delta unchanged, enough_actions(ranked: true) { |index| 0.5 * scatter(index, 0.02) }, 0.01
    end

    def test_a_seldom_spike_asks_for_a_long_span
      assert_operator enough_actions { |index| (index == 70) ? 30.0 : 1.0 }, :>, 1000
    end

    def test_a_gain_is_not_steady_while_there_is_a_hint_that_it_decays
      decaying = contrast { |index| (0.85 + index * 0.0002) * scatter(index, 0.01) }
      refute_predicate decaying, :drifting?
      refute decaying.steady?(usual: 100.0)
    end

    def test_a_noisy_gain_is_steady_only_once_it_has_been_watched_for_long_enough
      [0.9, 1.0].each do |ratio|
        noisy = contrast { |index| ratio * scatter(index, 0.02) }
        assert_equal [false, true], [160.0, 100.0].map { |usual| noisy.steady?(usual:) }
        assert contrast { |index| ratio * scatter(index, 0.001) }.steady?(usual: 160.0)
      end
    end

    def test_a_loss_and_a_great_gain_need_less_watching
      [1.1, 0.3].each { |ratio| assert contrast { |index| ratio * scatter(index, 0.02) }.steady?(usual: 160.0) }
    end

    private

    def span(observations, primary: ["time"])
      Measuring::Pilots::Savings.new(pilot_attempt(primary:), observations).span(usual: 300.0, fewest: 100.0)
    end

    def together?(observations: observed, pilot: PILOT, turn_seconds: 0.01, **settings)
      Measuring::Pilots::Savings.new(pilot_attempt(**settings), observations).together?(pilot, turn_seconds:)
    end

    def scatter(index, size) = 1 + size * [1, -1, -1, 1][index / 20 % 4]

    def enough_actions(ranked: false, &ratio) = contrast(&ratio).enough_actions(ranked:)

    def contrast(&ratio)
      courses = [[1.0] * 160, Array.new(160, &ratio)].map { |times| Analysis::Spans::Course.of(times) }
      Measuring::Pilots::Contrast.new(*courses, actions: 160)
    end
  end
end
