# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ConcurrentLoadTest < Test
    include FakeSlots

    # Gives no server a turn.
    class NoTurns
      def start_series = []

      def take_turns(_kind_of_work, _tallies) = nil
    end

    def test_a_span_holds_the_exact_mix_while_its_slices_may_hold_a_run_of_slow_actions
      slow_counts = slices_of(240, size: 24).map { |steps| steps.count { |step| step.action == "slow" } }

      assert_equal [10, 60], [slow_counts.size, slow_counts.sum]
      assert_operator slow_counts.max, :>, 6
    end

    def test_every_user_has_an_equal_share_of_each_slice
      shares = slices_of(240, size: 24).flat_map { |steps| steps.map(&:user).tally.values }

      assert_equal [2] * 120, shares
    end

    private

    def slices_of(count, size:)
      scenario = Railgauge.scenario do
        action("slow", weight: 1) {}
        action("quick", weight: 3) {}
      end
      deck = Traffic::Deck.new(scenario, users: 12, seed: Seed.new(number: 1))
      load = Measuring::App::ConcurrentLoad.new(fake_slots("only"))
      load.to_enum(:play, NoTurns.new, deck, count, slice: size, timed: true).to_a
    end
  end
end
