# frozen_string_literal: true

require_relative "traffic_case"

module Railgauge
  # Simulated servers whose true rate is known: 100 actions a second for each thread.
  class SliceTest < TrafficCase
    USERS = 12

    def test_ramping_up_and_draining_do_not_bias_the_rate
      random = Random.new(1)
      {1 => 100.0, 4 => 400.0, 12 => 1200.0}.each do |threads, rate|
        steady_parts = Array.new(300) { simulated_slice(random, threads:, actions_per_user: 5).steady }
        assert_in_epsilon rate, rate_of(steady_parts), 0.02
      end
    end

    def test_short_slices_give_the_rate_where_users_queue_for_the_threads
      random = Random.new(2)
      {1 => 100, 3 => 300}.each do |threads, rate|
        steady_parts = Array.new(500) { simulated_slice(random, threads:, actions_per_user: 2).steady(threads:) }
        assert_in_epsilon rate, rate_of(steady_parts), 0.02
      end
    end

    def test_slow_actions_that_end_last_count_in_the_rate_whether_they_wait_or_compute
      random = Random.new(4)
      {0.0 => 80, 0.5 => 80 / 1.5, 1.0 => 80 / 3.0}.each do |cpu_share, rate|
        [[0.0375] * 4, [0.12, 0.01, 0.01, 0.01]].each do |mix|
          slices = (mix * 600).shuffle(random:).each_slice(2 * USERS).map { |costs| on_one_core(costs, cpu_share:) }
          assert_in_epsilon rate, rate_of(slices.map { |slice| slice.steady(threads: 3) }), 0.01
        end
      end
    end

    def test_threads_that_compute_on_several_cores_are_not_held_to_one
      slice = Traffic::Slice.new(2)
      [0.8, 1.0].each_with_index { |to, user| slice.record(user, user:, from: 0.0, to:, seconds: to) }
      slice.server_cpu_seconds = 1.8

      assert_equal [2.0, 0.9], slice.steady(threads: 2)
    end

    def test_latency_is_that_of_an_unbroken_queue_however_long_it_is
      random = Random.new(3)
      {1 => 2, 3 => 2, 12 => 5}.each do |threads, actions_per_user|
        slices = Array.new(100) { simulated_slice(random, threads:, actions_per_user:) }
        latencies = latencies_of(slices, threads: (threads if threads < USERS))
        of_action = latencies.by_action(%w[a b] * (50 * USERS * actions_per_user)).fetch("a")

        times = [*latencies.readings.values_at("time", "p50"), of_action["time"]]
        times.each { |time| assert_in_epsilon 0.01 * USERS / threads, time, 0.04 }
      end
    end

    def test_users_who_are_served_out_of_turn_keep_their_long_waits
      slice = Traffic::Slice.new(20)
      20.times do |index|
        user, turn = index.divmod(5)
        from = turn.zero? ? 0.0 : index * 0.01
        slice.record(index, user:, from:, to: (index + 1) * 0.01, seconds: (index + 1) * 0.01 - from)
      end
      readings = latencies_of([slice], threads: nil).readings

      assert_in_epsilon 0.04, readings["time"]
      assert_in_epsilon 0.16, readings["max"]
    end

    private

    def latencies_of(slices, threads:)
      tally = Measuring::Trials::Tally.new
      slices.each { |slice| tally.add_slice(slice, rate: nil, threads:) }
      tally.latencies
    end

    def rate_of(steady_parts)
      actions, seconds = steady_parts.transpose.map(&:sum)
      actions / seconds
    end

    def simulated_slice(random, threads:, actions_per_user:)
      actions = simulated_actions(random, threads:, actions_per_user:)
      slice = Traffic::Slice.new(actions.size)
      in_order_of_ending = actions.each_with_index.sort_by { |action, _index| action[:to] }
      in_order_of_ending.each { |action, index| slice.record(index, **action) }
      slice
    end

    # Three threads serve the actions in turn, and slow each other down where they want more than one core.
    def on_one_core(costs, cpu_share:)
      slice = Traffic::Slice.new(costs.size)
      slice.server_cpu_seconds = costs.sum * cpu_share
      queue = (0...USERS).to_a
      work_left = {}
      now = 0.0
      costs.size.times do
        queue.shift(3 - work_left.size).each { |index| work_left[index] = costs[index] }
        index, work = work_left.min_by(&:last)
        now += work * [work_left.size * cpu_share, 1].max
        work_left = work_left.except(index).transform_values { |left| left - work }
        slice.record(index, user: index % USERS, from: 0.0, to: now, seconds: now)
        queue << index + USERS if index + USERS < costs.size
      end
      slice
    end

    # The user who has waited longest gets the thread that is free first.
    def simulated_actions(random, threads:, actions_per_user:)
      threads_free_at = Array.new(threads, 0.0)
      waiting = Array.new(USERS) { |user| [0.0, user, actions_per_user] }
      Array.new(USERS * actions_per_user) do
        sent_at, user, actions_left = waiting.delete(waiting.min)
        started_at = [threads_free_at.sort!.shift, sent_at].max
        done_at = started_at + random.rand(0.005..0.015)
        threads_free_at << done_at
        waiting << [done_at, user, actions_left - 1] if actions_left > 1
        {user:, from: sent_at, to: done_at, seconds: done_at - sent_at}
      end
    end
  end
end
