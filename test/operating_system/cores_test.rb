# frozen_string_literal: true

require "test_helper"

module Railgauge
  class CoresTest < Test
    def test_hyperthreads_are_one_core
      platform = linux(0..3, "topology/thread_siblings_list" => %w[0,2 1,3 0,2 1,3])
      assert_equal [[0, 2], [1, 3]], System::Cores.alike(platform)
    end

    def test_efficient_cores_are_left_out_and_favoured_ones_are_not_set_apart
      intel = {"cpufreq/cpuinfo_max_freq" => [5_200_000, 5_000_000, 3_900_000], "cpu_capacity" => [1024] * 3}
      assert_equal [[0], [1]], System::Cores.alike(linux(0..2, intel))
      assert_equal [[4], [5]], System::Cores.alike(linux(3..5, "cpu_capacity" => [446, 1024, 1024]))
    end

    def test_a_core_is_idle_only_if_all_its_hyperthreads_are
      platform = linux(0..4)
      readings = [{0 => 1.0, 1 => 1.0, 2 => 1.0, 3 => 1.0}, {0 => 1.05, 1 => 1.04, 2 => 1.05, 3 => 1.02}]
      platform.define_singleton_method(:idle_seconds) { readings.shift }
      assert_equal [[0, 1]], System::Cores.idle_among([[0, 1], [2, 3], [4]], platform)
    end

    def test_the_kernel_tells_the_idle_time_of_every_core
      skip "this is not Linux" unless System::Platforms::Linux.detected?
      assert_empty System::Pinning.cores - System::Platform.current.idle_seconds.keys
    end

    def test_busy_cores_stay_below_the_quota
      cores = [[0, 4], [1, 5], [2, 6], [3, 7]]
      within = [2.0, 2.5, 8.0].map do |quota|
        platform = linux(0..7)
        platform.define_singleton_method(:cpu_quota) { System::CpuQuota.new(cores: quota, period_seconds: 0.1) }
        System::Cores.within_quota(cores, platform)
      end
      assert_equal [[[0]], [[0], [1]], cores], within
    end

    private

    def linux(cores, settings = {})
      settings.each { |name, values| cores.zip(values) { |core, value| write("cpu#{core}/#{name}", "#{value}\n") } }
      System::Platforms::Linux.new(cpu_folder: scratch).tap do |platform|
        platform.define_singleton_method(:allowed_cores) { cores.to_a }
      end
    end
  end
end
