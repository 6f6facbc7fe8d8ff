# frozen_string_literal: true

require_relative "platform_case"

module Railgauge
  class HostTest < Test
    include PlatformCase

    def test_the_description_has_the_platforms_answers
      host = on_platform(cpu_model: "Z80", total_memory_bytes: 65_536, load_average: 0.5) { System::Host.description }
      assert_equal ["Z80", 65_536, 0.5], [host.cpu, host.memory_bytes, host.load_average]
    end

    def test_a_container_has_the_cores_of_its_quota_and_its_reports_say_so
      quota = System::CpuQuota.new(cores: 2.5, period_seconds: 0.1)
      answers = {cpu_quota: quota, machine_core_count: 64, memory_limit_bytes: 2**32}
      host = Etc.stub(:nprocessors, 64) { on_platform(**answers) { System::Host.description } }
      assert_equal [2, 64, 2.5], [host.cores, host.machine_cores, host.cpu_quota]

      run = Runs.noisy
      findings = Analysis::Findings.of(run.with(plan: run.plan.with(host: host.to_stored)))
      page = Reports::Formats::TABLE.fetch("html").new(findings).to_s
      assert_includes page, "2 of 64 cores · CPU quota 2.5 · memory limit 4"
    end

    def test_compile_jobs_fit_both_the_cores_and_the_memory
      {nil => 8, 2**40 => 8, 2**30 => 2, 2**20 => 1}.each do |available_memory_bytes, jobs|
        assert_equal jobs, on_platform(usable_core_count: 8, available_memory_bytes:) { System::Host.compile_job_count }
      end
    end

    def test_what_the_platform_cannot_tell_is_absent
      assert_equal %w[architecture cores kernel], on_platform { System::Host.description.to_stored.keys } - %w[libc]

      steadiness = on_platform { System::CpuSteadiness.new }
      assert_equal [nil, nil, nil], [steadiness.governor, steadiness.turbo, steadiness.steal_share]
    end

    def test_each_governor_is_named_once
      steadiness = on_platform(governors: %w[powersave performance powersave]) { System::CpuSteadiness.new }
      assert_equal "performance, powersave", steadiness.governor
    end

    def test_steal_time_counts_from_the_first_reading
      ticks = System::CpuTicks.new(total: 1000, stolen: 500)
      steadiness = on_platform(cpu_ticks: -> { ticks }) { System::CpuSteadiness.new }
      assert_nil steadiness.steal_share

      ticks = System::CpuTicks.new(total: 1200, stolen: 550)
      assert_equal 0.25, steadiness.steal_share
    end
  end
end
