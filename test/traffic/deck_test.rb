# frozen_string_literal: true

require_relative "traffic_case"

module Railgauge
  class DeckTest < TrafficCase
    def deck(weights, seed: 1, users: 3)
      scenario = Railgauge.scenario { weights.each_with_index { |weight, index| action(index.to_s, weight:) {} } }
      Traffic::Deck.new(scenario, users:, seed: Seed.new(number: seed))
    end

    def test_size_is_reduced_by_the_common_divisor
      assert_equal [6, 1, 2**70 + 1], [deck([10, 20, 30]), deck([7]), deck([2**70, 1])].map(&:size)
    end

    def test_every_deal_and_their_sum_hold_the_weights
      random = Random.new(1)
      60.times do |seed|
        weights = Array.new(random.rand(1..7)) { random.rand(1..12) }
        dealer = deck(weights, seed:)
        deals = Array.new(25) { dealer.deal(random.rand(0..(seed.even? ? 4 : 60))) }
        deals.each { |steps| assert_operator largest_error(steps, weights), :<, 1 }
        assert_operator largest_error(deals.flatten, weights), :<, 3
        assert_equal 0, largest_error(dealer.deal(dealer.size * 2), weights)
      end
    end

    def test_scattered_steps_hold_the_weights_and_let_a_rare_action_bunch
      steps = deck([1, 3]).scatter(4000)
      assert_equal 0, largest_error(steps, [1, 3])
      assert_equal [1, 2, 3].cycle.first(4000), steps.map(&:user)

      runs_of_three = steps.each_cons(3).count { |run| run.all? { |step| step.action == "0" } }
      assert_in_delta 4000 / 4**3, runs_of_three, 25
    end

    def test_any_action_can_come_in_a_deal_of_one
      assert_equal %w[0 1 2 3], Array.new(200) { |seed| deck([8, 5, 2, 1], seed:).deal(1).first.action }.uniq.sort
    end

    def test_the_seed_fixes_the_stream_which_goes_on_from_deal_to_deal
      first, again, other = [1, 1, 2].map do |seed|
        dealer = deck([5, 3, 2], seed:)
        [dealer.deal(20), dealer.deal(20)]
      end
      assert_equal first, again
      refute_equal first[0].map(&:action), other[0].map(&:action)
      refute_equal first[0].map(&:action), first[1].map(&:action)
      assert_equal 40, first.flatten.map(&:seed).uniq.size
      assert_equal [1, 2, 3].cycle.first(40), first.flatten.map(&:user)
    end

    private

    def largest_error(steps, weights)
      counts = steps.map(&:action).tally
      errors = weights.each_with_index.map do |weight, index|
        exact_share = Rational(steps.size * weight, weights.sum)
        (counts.fetch(index.to_s, 0) - exact_share).abs
      end
      errors.max
    end
  end
end
