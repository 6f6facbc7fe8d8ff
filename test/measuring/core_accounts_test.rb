# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Each case is one turn, in milliseconds. A thread is its time on a core and its time in line for one.
  class CoreAccountsTest < Test
    def test_waiting_is_neither_working_nor_standing_in_line_for_a_core
      assert_predicate demand(31, [[0.5, 0.1]]), :mostly_waits?
      refute_predicate demand(31, [[30, 0.1]]), :mostly_waits?
      refute_predicate demand(31, [[5, 25]]), :mostly_waits?
      refute_predicate demand(31, [[5, 1]], client: 24), :mostly_waits?
      refute_predicate demand(31, [[1, 1]], ended: 7, crowding: 4.0), :mostly_waits?
      refute_predicate demand(0.3, [[0.05, 0]]), :mostly_waits?
    end

    def test_threads_that_could_run_at_once_show_on_one_core_and_on_a_busy_machine
      assert_predicate demand(20, [[10, 9], [10, 10]]), :parallel?
      assert_predicate demand(60, [[10, 48], [10, 50]]), :parallel?
      assert_predicate demand(20, [[1, 0]], ended: 19), :parallel?
    end

    def test_threads_that_take_turns_are_not_parallel
      refute_predicate demand(20, [[10, 0.1], [10, 0.1]]), :parallel?
      refute_predicate demand(60, [[20, 39], [0.1, 30], [0.1, 12]]), :parallel?
    end

    def test_under_load_only_work_beyond_the_held_cores_is_parallel
      busy = [50, 100]
      refute_predicate demand(150, [busy] * 3, actions: 30, cores: 3), :parallel?
      assert_predicate demand(150, [busy] * 6, actions: 30, cores: 3), :parallel?
    end

    def test_a_kernel_without_accounts_shows_nothing
      unknown = demand(30, [], ended: 10)
      assert_equal [false, false], [unknown.parallel?, unknown.mostly_waits?]
    end

    private

    def demand(wall, threads, ended: 0, client: 0, actions: 1, cores: 1, crowding: 1.0)
      times = threads.each_with_index.to_h do |(running, queued), id|
        [id, System::ThreadTimes.new(running_seconds: running / 1e3, queued_seconds: queued / 1e3)]
      end
      cpu_seconds = (threads.sum(&:first) + ended) / 1e3
      turn = {seconds: wall / 1e3, threads: times, cpu_seconds:, client_seconds: client / 1e3}
      Measuring::Trials::CoreAccounts.new(**turn).demand(actions:, cores:, crowding:)
    end
  end
end
