# frozen_string_literal: true

require_relative "platform_case"

module Railgauge
  class PinningTest < Test
    include PlatformCase

    CORES = [2, 3, 6, 7].freeze
    SERVER = 10
    COMPILER = System::ThreadEntry.new(id: 11, name: "C2 CompilerThre")
    WORKER = System::ThreadEntry.new(id: 12, name: "puma srv tp 001")

    def setup
      @pinned = {}
    end

    def test_railgauge_shares_the_seeded_core_for_the_block_and_compilers_stay_free
      core = CORES.fetch(Random.new(5).rand(CORES.size))
      during = with_cores { System::Pinning.together([SERVER], Random.new(5)) { @pinned.dup } }
      assert_equal({SERVER => [core], COMPILER.id => CORES, Process.pid => [core]}, during)
      assert_equal CORES, @pinned[Process.pid]
    end

    def test_railgauge_is_freed_when_the_block_fails
      assert_raises(IOError) { with_cores { System::Pinning.together([SERVER], Random.new(5)) { raise IOError } } }
      assert_equal CORES, @pinned[Process.pid]
    end

    def test_without_pinning_the_block_still_runs_and_nothing_is_drawn
      random = Random.new(5)
      assert_equal :ran, with_cores(can_pin?: false) { System::Pinning.together([SERVER], random) { :ran } }
      assert_empty @pinned
      assert_equal Random.new(5), random
    end

    def test_holding_leaves_a_core_for_railgauge
      with_cores { System::Pinning.hold([SERVER], CORES.size, Random.new(5)) }
      assert_empty @pinned

      with_cores { System::Pinning.hold([SERVER], 3, Random.new(5)) }
      assert_equal({SERVER => CORES.sample(3, random: Random.new(5)), COMPILER.id => CORES}, @pinned)
    end

    def test_a_quota_leaves_its_whole_cores_for_the_block_from_the_current_one_on
      {[0.5, 1] => [7], [2.9, 1] => [2, 7], [1.0, 2] => [2, 7], [9.0, 1] => CORES}.each do |(cores, fewest), held|
        during = with_cores(cpu_quota: System::CpuQuota.new(cores:, period_seconds: 0.1), current_core: 7) do
          System::Pinning.within_quota(fewest:) { @pinned.dup }
        end
        assert_equal [{Process.pid => held}, {Process.pid => CORES}], [during, @pinned]
      end
    end

    def test_without_a_quota_nothing_is_held
      assert_empty with_cores { System::Pinning.within_quota { @pinned.dup } }
    end

    def test_background_time_is_that_of_compilers
      with_cores(thread_cpu_nanoseconds: 250_000_000) { assert_equal 0.25, System::Pinning.background_seconds(SERVER) }
    end

    private

    def with_cores(**answers, &block)
      on_platform(
        can_pin?: true,
        allowed_cores: CORES,
        other_threads: ->(pid) { (pid == SERVER) ? [COMPILER, WORKER] : [] },
        pin_process: ->(pid, cores:) { @pinned[pid] = cores },
        pin_thread: ->(thread, cores:) { @pinned[thread.id] = cores },
        **answers,
        &block
      )
    end
  end
end
