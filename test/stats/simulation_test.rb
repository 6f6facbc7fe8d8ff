# frozen_string_literal: true

require "test_helper"
require_relative "simulation"

module Railgauge
  # The true rates are near 4.6%, about one sampling error from the limit at these sizes. If a change to the random
  # stream fails one, run simulation.rb with more experiments to tell chance from a fault.
  class SimulationTest < Test
    def test_early_stopping_raises_at_most_5_percent_false_alarms
      assert_includes 0.04..0.05, Simulation.new.false_alarms(30_000)
    end

    def test_four_variants_share_the_5_percent
      assert_includes 0.03..0.05, Simulation.new(variants: 4).false_alarms(10_000)
    end

    def test_heavy_tails_raise_no_more_alarms
      assert_includes 0.02..0.05, Simulation.new(noise: :heavy).false_alarms(3000)
    end

    def test_a_bursty_neighbour_raises_no_more_alarms
      assert_includes 0.01..0.05, Simulation.new(noise: :bursts).false_alarms(2000)
    end

    {5 => 20_000, 10 => 20_000, 60 => 10_000}.each do |max_rounds, experiments|
      define_method(:"test_the_level_derived_for_#{max_rounds}_rounds_holds") do
        assert_includes 0.035..0.05, Simulation.new(max_rounds:).false_alarms(experiments)
      end
    end

    def test_peeking_at_95_percent_fails_the_same_check
      naive = Stats::Looks.for(max_rounds: 30).with(level: 0.95)
      assert_operator Simulation.new(looks: naive).false_alarms(1000), :>, 0.12
    end

    def test_a_planted_5_percent_is_called_worse
      assert_operator Simulation.new(effect: 1.05, spread: 0.02).share(%w[worse], 1000), :>, 0.99
      assert_operator Simulation.new(effect: 1.05, spread: 0.05).share(%w[worse], 1000), :>, 0.97
    end

    def test_a_planted_5_percent_is_not_called_equivalent_or_better
      assert_operator Simulation.new(effect: 1.05, spread: 0.02).share(%w[equivalent better], 1000), :<, 0.002
    end

    def test_no_change_on_a_quiet_machine_is_called_equivalent
      assert_operator Simulation.new(spread: 0.02).share(%w[equivalent], 1000), :>, 0.95
    end
  end
end
