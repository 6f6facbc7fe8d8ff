# frozen_string_literal: true

module Railgauge
  module System
    module Platforms
      module Cgroups
        # What this process's own cgroups and their ancestors hold it to. The limits are read once, so that asking costs
        # nothing where there are none.
        class Limits
          # The tightest, of each.
          attr_reader :cpu_quota #: CpuQuota?
          attr_reader :memory_bytes #: Integer?

          # @rbs @root: String
          # @rbs @cpu_limiters: Array[Group]
          # @rbs @memory_groups: Array[Group]
          # @rbs @memory_limits: Hash[Group, Integer]

          # `root` is the folder that holds proc/ and the mounts.
          #: (?String) -> void
          def initialize(root = "/")
            @root = root.b
            @cpu_limiters = groups_of("cpu").select(&:cpu_quota)
            @cpu_quota = @cpu_limiters.filter_map(&:cpu_quota).min_by(&:cores)
            @memory_groups = groups_of("memory")
            @memory_limits = @memory_groups.to_h { |group| [group, group.memory_limit_bytes] }.compact
            @memory_bytes = @memory_limits.values.min
          end

          # Any of the quotas may be the one that runs out, since an ancestor's is shared with other processes.
          #: () -> ThrottleCount
          def throttle_count
            counts = @cpu_limiters.map(&:throttle_count)
            ThrottleCount.new(periods: counts.sum(&:periods), core_seconds: counts.sum(0.0, &:core_seconds))
          end

          # The least room under any of the limits.
          #: () -> Integer?
          def free_memory_bytes
            @memory_limits.map { |group, limit| (limit - group.used_memory_bytes).clamp(0, limit) }.min
          end

          # A kill is counted in the cgroup of its victim, whichever limit was met.
          #: () -> Integer
          def oom_kill_count = @memory_groups.lazy.filter_map(&:oom_kill_count).first || 0

          # Its own cgroup's first. A controller that no hierarchy of version 1 has is in that of version 2.
          #: (String) -> Array[String]
          def folders_of(controller)
            paths = own_paths
            version_1 = paths.key?(controller)
            path = paths[version_1 ? controller : ""]
            return [] unless path

            fitting = mounts.select do |mount|
              version_1 ? mount.controllers.include?(controller) : mount.controllers.empty?
            end
            folders = fitting.map { |mount| mount.folders_of(path) }.max_by(&:size).to_a
            folders.map { |folder| File.join(@root, folder) }
          end

          private

          #: (String) -> Array[Group]
          def groups_of(controller) = folders_of(controller).map { |folder| Group.new(folder) }

          # By controller, from lines such as "4:cpu,cpuacct:/docker/3f9a". That of version 2 names none.
          #: () -> Hash[String, String]
          def own_paths
            paths = {} #: Hash[String, String]
            lines_of("cgroup").each do |line|
              _id, controllers, path = line.split(":", 3)
              names = controllers.to_s.empty? ? [""] : controllers.to_s.split(",")
              names.each { |name| paths[name] = path.to_s }
            end
            paths
          end

          #: () -> Array[Mount]
          def mounts = lines_of("mountinfo").filter_map { |line| Mount.parse(line) }

          #: (String) -> Array[String]
          def lines_of(name)
            File.binread(File.join(@root, "proc/self", name)).lines(chomp: true)
          rescue SystemCallError
            []
          end
        end
      end
    end
  end
end
