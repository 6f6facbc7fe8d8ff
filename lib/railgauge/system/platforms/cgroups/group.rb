# frozen_string_literal: true

module Railgauge
  module System
    module Platforms
      module Cgroups
        # The folder of one cgroup. Versions 1 and 2 name their files differently, and a folder has those of one.
        class Group
          # Version 1 writes "no limit" as a number near the largest.
          NO_LIMIT_BYTES = 2**62 #: Integer

          # @rbs @folder: String

          #: (String) -> void
          def initialize(folder)
            @folder = folder
          end

          #: () -> CpuQuota?
          def cpu_quota
            words = %w[cpu.max cpu.cfs_quota_us cpu.cfs_period_us].flat_map { |name| read(name).split }
            allowed, period = words.map(&:to_i)
            return unless allowed&.positive? && period&.positive?

            CpuQuota.new(cores: allowed.fdiv(period), period_seconds: period / 1e6)
          end

          # For its own quota, and not for an ancestor's.
          #: () -> ThrottleCount
          def throttle_count
            stat = counts("cpu.stat")
            core_seconds = stat.fetch("throttled_usec", 0) / 1e6 + stat.fetch("throttled_time", 0) / 1e9
            ThrottleCount.new(periods: stat.fetch("nr_throttled", 0), core_seconds:)
          end

          # Beyond `memory.high`, processes are not killed but stalled. Version 1 also tells the limit of ancestors that
          # a container cannot see.
          #: () -> Integer?
          def memory_limit_bytes
            own = %w[memory.max memory.high memory.limit_in_bytes].map { |name| number(name) }
            limits = [*own, counts("memory.stat")["hierarchical_memory_limit"]].compact
            limits.select { |bytes| bytes < NO_LIMIT_BYTES }.min
          end

          # Without the caches of files and their names, which the kernel gives up before it kills. Files in a tmpfs are
          # on neither list of file pages, and count as used.
          #: () -> Integer
          def used_memory_bytes
            stat = counts("memory.stat")
            current = number("memory.current")
            return current - stat.slice("active_file", "inactive_file", "slab_reclaimable").values.sum if current

            file_bytes = stat.slice("total_active_file", "total_inactive_file").values.sum
            number("memory.usage_in_bytes").to_i - file_bytes - number("memory.kmem.usage_in_bytes").to_i
          end

          # Nil if it does not count them.
          #: () -> Integer?
          def oom_kill_count = counts("memory.events")["oom_kill"] || counts("memory.oom_control")["oom_kill"]

          private

          # Nil for "max", as for a missing file.
          #: (String) -> Integer?
          def number(name) = Integer(read(name), 10, exception: false)

          # From lines such as "nr_throttled 12".
          #: (String) -> Hash[String, Integer]
          def counts(name)
            read(name).lines.to_h do |line|
              key, value = line.split
              [key.to_s, value.to_i]
            end
          end

          #: (String) -> String
          def read(name)
            File.binread(File.join(@folder, name))
          rescue SystemCallError
            ""
          end
        end
      end
    end
  end
end
