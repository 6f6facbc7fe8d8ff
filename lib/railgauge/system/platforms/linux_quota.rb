# frozen_string_literal: true

module Railgauge
  module System
    module Platforms
      # The share of the processors that a container is held to.
      module LinuxQuota
        # The allowed time and then its period, which cgroups 2 has in one file and cgroups 1 in two.
        FILES = %w[cpu.max cpu/cpu.cfs_quota_us cpu/cpu.cfs_period_us].freeze #: Array[String]

        # In whole cores, and at least one. Nil if there is no limit.
        #: (?String) -> Integer?
        def self.core_count(folder = "/sys/fs/cgroup")
          files = FILES.map { |name| File.join(folder, name) }.select { |file| File.readable?(file) }
          allowed, period = files.flat_map { |file| File.read(file).split }.map(&:to_i)
          [allowed / period, 1].max if allowed&.positive? && period&.positive?
        end
      end
    end
  end
end
