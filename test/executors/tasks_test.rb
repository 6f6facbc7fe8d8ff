# frozen_string_literal: true

require "test_helper"

module Railgauge
  class TasksTest < Test
    def test_every_pilot_comes_before_any_round
      run = Runs.noisy(rounds: 2, workloads: %w[a b])
      assert_equal [["b", 0]], Executors::Tasks.missing_from(run.with(pilots: run.pilots.first(1)))
      assert_equal %w[a b].product([3, 4, 5]), Executors::Tasks.missing_from(run)
    end

    def test_a_workload_that_failed_needs_nothing
      run = Runs.noisy(rounds: 2).with(failures: [Failure.new(workload: "forum", cause: "got 500")])
      assert_empty Executors::Tasks.missing_from(run)
    end

    def test_each_hand_has_its_earliest_rounds_first
      tasks = %w[a b].product([1, 2, 3])
      hands = [0, 1].map { |hand| Executors::Tasks.deal(tasks, hand:, hands: 2) }
      assert_equal [[["a", 1], ["b", 2], ["a", 3]], [["b", 1], ["a", 2], ["b", 3]]], hands
    end

    def test_a_pilot_is_no_round
      numbers = Executors::Tasks.round_numbers_by_workload([["a", 0], ["b", 2], ["b", 4]])
      assert_equal({"a" => [], "b" => [2, 4]}, numbers)
      assert_equal "1 pilot", Executors::Tasks.describe([["a", 0]])
    end
  end
end
