# frozen_string_literal: true

require "test_helper"

module Railgauge
  class CgroupsTest < Test
    MB = 1024 * 1024
    UNIFIED = "30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate"

    def test_version_2_has_the_tightest_limits_of_its_ancestors
      limits = limits_of("0::/pods/one/app", [UNIFIED], {
        "pods/cpu.max" => "800000 100000", "pods/memory.max" => 900 * MB, "pods/memory.current" => 850 * MB,
        "pods/one/cpu.max" => "75000 50000", "pods/one/memory.max" => "max",
        "pods/one/app/cpu.max" => "max 100000", "pods/one/app/memory.max" => 600 * MB,
        "pods/one/app/memory.high" => 500 * MB, "pods/one/app/memory.current" => 100 * MB,
        "pods/other/cpu.max" => "1000 100000"
      })
      assert_equal System::CpuQuota.new(cores: 1.5, period_seconds: 0.05), limits.cpu_quota
      assert_equal [500 * MB, 50 * MB], [limits.memory_bytes, limits.free_memory_bytes]
    end

    def test_version_2_counts_stops_and_kills_and_takes_no_cache_for_used_memory
      limits = limits_of("0::/", [UNIFIED], {
        "cpu.max" => "50000 100000", "cpu.stat" => "usage_usec 9\nnr_periods 40\nnr_throttled 7\nthrottled_usec 250000",
        "memory.max" => 500 * MB, "memory.current" => 499 * MB, "memory.events" => "max 90\noom 3\noom_kill 2",
        "memory.stat" => stat(file: 400, shmem: 50, active_file: 150, inactive_file: 200, slab_reclaimable: 9)
      })
      assert_equal System::ThrottleCount.new(periods: 7, core_seconds: 0.25), limits.throttle_count
      assert_equal [360 * MB, 2], [limits.free_memory_bytes, limits.oom_kill_count]
    end

    # Docker mounts the container's own cgroup, and shows its path on the host.
    def test_version_1_is_found_in_a_mount_of_its_own_cgroup
      mounts = [
        "1 0 0:1 /docker/3f /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset",
        "2 0 0:2 /docker/3f /sys/fs/cgroup/cpu,cpuacct ro master:9 - cgroup cgroup rw,cpu,cpuacct",
        '3 0 0:3 /docker/3f /sys/fs/cgroup/the\040memory ro - cgroup cgroup rw,memory',
        "4 0 0:4 / /sys/fs/cgroup/unified ro - cgroup2 cgroup2 rw"
      ]
      memory_stat = stat(hierarchical_memory_limit: 800, total_active_file: 100, total_inactive_file: 300)
      limits = limits_of("5:cpuset:/docker/3f\n4:cpu,cpuacct:/docker/3f\n3:memory:/docker/3f\n0::/", mounts, {
        "cpu,cpuacct/cpu.cfs_quota_us" => 200_000, "cpu,cpuacct/cpu.cfs_period_us" => 100_000,
        "cpu,cpuacct/cpu.stat" => "nr_periods 9\nnr_throttled 2\nthrottled_time 1500000000",
        "the memory/memory.limit_in_bytes" => 9_223_372_036_854_771_712, "the memory/memory.usage_in_bytes" => 700 * MB,
        "the memory/memory.stat" => memory_stat,
        "the memory/memory.oom_control" => "oom_kill_disable 0\nunder_oom 0\noom_kill 5"
      })
      assert_equal [2.0, 1.5], [limits.cpu_quota.cores, limits.throttle_count.core_seconds]
      assert_equal [800 * MB, 500 * MB, 5], [limits.memory_bytes, limits.free_memory_bytes, limits.oom_kill_count]
    end

    def test_no_limit_and_another_cgroups_limit_are_none
      quota = {"cpu.max" => "100000 100000", "memory.max" => MB}
      assert_unlimited limits_of("0::/../sibling", [UNIFIED], quota)
      assert_unlimited limits_of("0::/apple", [UNIFIED.sub(" / ", " /app ")], quota)
      assert_unlimited limits_of("0::/", [], quota)
      assert_unlimited System::Platforms::Cgroups::Limits.new("#{scratch}/nothing")

      mount = "2 0 0:2 / /sys/fs/cgroup/v1 rw - cgroup cgroup rw,cpu,memory"
      assert_unlimited limits_of("1:cpu,memory:/", [mount], {
        "v1/cpu.cfs_quota_us" => -1, "v1/cpu.cfs_period_us" => 100_000, "v1/memory.limit_in_bytes" => 2**63 - 4096
      })
    end

    def test_a_cgroup_is_found_whatever_its_name_and_wherever_it_is_mounted
      random = Random.new(7)
      letters = ["a", "é", " ", " - ", ":", ",", "\\x2d", ".slice", "\\040"]
      40.times do |index|
        steps = Array.new(random.rand(1..4)) { "x#{Array.new(3) { letters.sample(random:) }.join}" }
        hidden = random.rand(0..steps.size)
        top = "/#{steps.first(hidden).join("/")}".gsub(/[ \\]/) { |letter| format("\\%03o", letter.ord) }
        limited = steps[hidden...random.rand(hidden..steps.size)]
        mount = "1 0 0:1 #{top} /sys/fs/cgroup/#{index} rw - cgroup2 cgroup2 rw"
        files = {File.join(index.to_s, *limited, "cpu.max") => "3000 1000"}
        limits = limits_of("0::/#{steps.join("/")}", [mount], files)
        assert_equal 3.0, limits.cpu_quota&.cores, steps.inspect
      end
    end

    def test_the_platform_keeps_to_the_limits
      skip("this is not Linux with /proc") unless System::Platforms::Linux.detected?

      files = {"cpu.max" => "50000 100000", "memory.max" => 64 * MB, "memory.current" => 60 * MB}
      linux = System::Platforms::Linux.new(limits: limits_of("0::/", [UNIFIED], files))
      assert_equal 1, linux.usable_core_count
      assert_equal [64 * MB, 4 * MB], [linux.memory_limit_bytes, linux.available_memory_bytes]
      assert_includes linux.allowed_cores, linux.current_core

      vast = System::Platforms::Linux.new(limits: limits_of("0::/", [UNIFIED], {"memory.max" => 2**60}))
      assert_nil vast.memory_limit_bytes
    end

    private

    def limits_of(cgroups, mounts, files)
      write("proc/self/cgroup", "#{cgroups}\n")
      write("proc/self/mountinfo", ["24 1 8:1 / / rw - ext4 /dev/sda1 rw", *mounts, ""].join("\n"))
      files.each { |path, content| write("sys/fs/cgroup/#{path}", "#{content}\n") }
      System::Platforms::Cgroups::Limits.new(scratch)
    end

    def stat(**megabytes) = megabytes.map { |name, count| "#{name} #{count * MB}" }.join("\n")

    def assert_unlimited(limits)
      assert_equal [nil, nil, nil], [limits.cpu_quota, limits.memory_bytes, limits.free_memory_bytes]
    end
  end
end
