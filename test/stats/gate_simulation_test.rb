# frozen_string_literal: true

require "test_helper"
require_relative "gate_simulation"

module Railgauge
  class GateSimulationTest < Test
    # Twenty guards that each took the whole risk would fail four gates in ten.
    def test_guards_share_their_risk
      assert_operator GateSimulation.new(actions: 20, max_rounds: 5).failing_share(150), :<=, 0.09
    end

    def test_the_guards_of_jobs_take_their_share_of_it
      run = ActionRuns.of(*[{a: {time: 9, job_time: 5}, b: {time: 9, job_time: 0}}] * 2)
      names = ["job_time of a", "time_with_jobs of a", "job_time", "time_with_jobs", "time of a", "time of b"]
      assert_equal names, Analysis::Verdicts::Guards.new(run, "shop").all.map(&:to_s)
      assert_operator GateSimulation.new(max_rounds: 5, jobs: true).failing_share(100), :<=, 0.09
    end

    def test_a_large_gain_does_not_end_the_run_before_a_loss_in_one_action_shows
      [{guard_spread: 0.3}, {guard_spread: 0.1, lost: "queries"}].each do |settings|
        shares = [Aim::VERDICT, Aim::SIZE].map do |aim|
          GateSimulation.new(actions: 2, spread: 0.01, effect: 0.8, loss: 1.5, aim:, **settings).failing_share(30)
        end
        assert_operator shares.first, :>=, [shares.last - 0.04, 0.85].max
      end
    end

    def test_a_loss_in_one_noisy_action_is_found
      simulation = GateSimulation.new(spread: 0.01, guard_spread: 0.5, loss: 2.5)
      assert_operator simulation.failing_share(30), :>=, 0.95
    end
  end
end
