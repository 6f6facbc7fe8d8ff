# frozen_string_literal: true

require "test_helper"
require_relative "gate_simulation"

module Railgauge
  class GateSimulationTest < Test
    # Twenty guards that each took the whole risk would fail four gates in ten.
    def test_guards_share_their_risk
      assert_operator GateSimulation.new(actions: 20, max_rounds: 5).failing_share(150), :<=, 0.09
    end

    def test_a_loss_in_one_noisy_action_is_found
      simulation = GateSimulation.new(spread: 0.01, guard_spread: 0.5, loss: 2.5)
      assert_operator simulation.failing_share(30), :>=, 0.95
    end
  end
end
