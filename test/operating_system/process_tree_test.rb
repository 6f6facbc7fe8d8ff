# frozen_string_literal: true

require_relative "platform_case"

module Railgauge
  class ProcessTreeTest < Test
    include PlatformCase

    WATCHDOG = 9
    ROOT_PID = 10
    CHILD_PID = 11

    def test_it_follows_parents_and_the_group_but_leaves_out_the_watchdog
      processes = [
        process(WATCHDOG, parent_pid: 2),
        process(ROOT_PID, parent_pid: 2),
        process(5, parent_pid: 30, group: 30), # The child of the daemon, listed before it.
        process(20, parent_pid: 1), # An orphan.
        process(30, parent_pid: ROOT_PID, group: 30), # A daemon.
        process(40, parent_pid: 2, group: 40) # A stranger.
      ]
      assert_equal [ROOT_PID, 20, 30, 5], tree(processes:).pids
    end

    def test_a_process_that_has_ended_keeps_its_last_cpu_time
      clocks = {ROOT_PID => 1_000_000_000, CHILD_PID => 500_000_000}
      family = tree(cpu_nanoseconds: clocks.to_proc)
      assert_equal 1.5, family.cpu_seconds

      clocks.replace(ROOT_PID => 2_000_000_000)
      assert_equal 2.5, family.cpu_seconds
    end

    def test_it_runs_while_any_member_does
      assert_predicate tree(running?: ->(pid) { pid == CHILD_PID }), :running?
      refute_predicate tree(running?: ->(pid) { pid == WATCHDOG }), :running?
    end

    def test_reaped_children_count_for_every_member
      family = tree(reaped_cpu_seconds: 0.25, reaped_faults: 3)
      assert_equal [0.5, 6], [family.reaped_cpu_seconds, family.reaped_faults]
    end

    def test_resident_bytes_are_the_sum_or_one_peak_if_that_is_more
      assert_equal 200, tree(resident_bytes: 100, peak_resident_bytes: 150).resident_bytes
      assert_equal 250, tree(resident_bytes: 100, peak_resident_bytes: 250).resident_bytes
    end

    def test_memory_leaves_out_what_cannot_be_read
      memory = ProcessMemory.new(pss: 60, rss: 100, private: 20)
      family = tree(memory: {ROOT_PID => memory}.to_proc, resident_bytes: 100)
      assert_equal({ROOT_PID => memory}, family.sizes)
      assert_equal({"pss" => 60, "rss" => 200}, family.memory_bytes)
    end

    def test_a_portable_platform_knows_only_the_root
      alone = on_platform { System::ProcessTree.new(ROOT_PID, group: WATCHDOG) }
      assert_equal [ROOT_PID], alone.pids
      assert_nil alone.cpu_seconds
      assert_empty alone.memory_bytes
      assert_empty alone.sizes
      refute_predicate alone, :running?
    end

    private

    def process(pid, parent_pid:, group: WATCHDOG) = System::ProcessEntry.new(pid:, parent_pid:, group:)

    def tree(**answers)
      processes = [process(ROOT_PID, parent_pid: 2), process(CHILD_PID, parent_pid: ROOT_PID)]
      on_platform(sees_processes?: true, processes:, **answers) { System::ProcessTree.new(ROOT_PID, group: WATCHDOG) }
    end
  end
end
