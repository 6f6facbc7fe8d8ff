# frozen_string_literal: true

require_relative "platform_case"

module Railgauge
  class HostTest < Test
    include PlatformCase

    def test_the_description_has_the_platforms_answers
      host = on_platform(cpu_model: "Z80", total_memory_bytes: 65_536, load_average: 0.5) { System::Host.description }
      assert_equal ["Z80", 65_536, 0.5], [host.cpu, host.memory_bytes, host.load_average]
    end

    def test_what_the_platform_cannot_tell_is_absent
      assert_equal %w[architecture cores kernel], on_platform { System::Host.description.to_stored.keys }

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
