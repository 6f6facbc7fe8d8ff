# frozen_string_literal: true

module Railgauge
  module System
    module Platforms
      # Answers from /proc and /sys, and pins with `taskset`.
      class Linux < Portable
        # Places in a `stat` file, counted from the state.
        PARENT_PID = 1 #: Integer
        GROUP = 2 #: Integer
        REAPED_MINOR_FAULTS = 8 #: Integer
        REAPED_USER_TICKS = 13 #: Integer
        REAPED_SYSTEM_TICKS = 14 #: Integer
        PROCESSOR = 36 #: Integer
        TICKS_PER_SECOND = 100.0 #: Float

        # The first line of /proc/stat has these kinds of time, of which stolen time is the last.
        KINDS_OF_TICKS = 8 #: Integer
        # The place in a core's line, counted from its name.
        IDLE_TICKS = 4 #: Integer

        # @rbs @cpu_folder: String
        # @rbs @limits: Cgroups::Limits

        #: () -> bool
        def self.detected? = File.exist?("/proc/self/stat")

        #: (?cpu_folder: String, ?limits: Cgroups::Limits) -> void
        def initialize(cpu_folder: "/sys/devices/system/cpu", limits: Cgroups::Limits.new)
          @cpu_folder = cpu_folder
          @limits = limits
        end

        # @rbs override
        def sees_processes? = true

        # @rbs override
        def unreadable_metrics = []

        # @rbs override
        def files_opened(files, &block) = LinuxOpens.new(files).during(&block)

        # @rbs override
        def processes
          Procfs.children("").grep(/\A\d+\z/).map do |pid|
            stat = Procfs.stat(pid)
            ProcessEntry.new(pid: pid.to_i, parent_pid: stat[PARENT_PID].to_i, group: stat[GROUP].to_i)
          end
        end

        # @rbs override
        def cpu_nanoseconds(pid)
          # The id of another process's CPU clock, as clock_getcpuclockid(3) makes it.
          clock = (~pid << 3) | 2
          Process.clock_gettime(clock, :nanosecond)
        rescue Errno::EINVAL
          nil
        end

        # @rbs override
        def running?(pid)
          Procfs.children("#{pid}/task").any? do |thread|
            Procfs.read("#{pid}/task/#{thread}/stat")&.include?(") R ")
          end
        end

        # @rbs override
        def reaped_cpu_seconds(pid)
          stat = Procfs.stat(pid.to_s)
          ticks = stat[REAPED_USER_TICKS].to_i + stat[REAPED_SYSTEM_TICKS].to_i
          ticks / TICKS_PER_SECOND
        end

        # @rbs override
        def reaped_faults(pid) = Procfs.stat(pid.to_s)[REAPED_MINOR_FAULTS].to_i

        # @rbs override
        def memory(pid)
          rollup = Procfs.read("#{pid}/smaps_rollup").to_s
          pss = Procfs.bytes_in(rollup, "Pss")
          return unless pss

          rss = Procfs.bytes_in(rollup, "Rss").to_i
          unshared = Procfs.bytes_in(rollup, "Private_Clean").to_i + Procfs.bytes_in(rollup, "Private_Dirty").to_i
          ProcessMemory.new(pss:, rss:, private: unshared, anonymous: Procfs.bytes_in(rollup, "Anonymous"))
        end

        # @rbs override
        def resident_bytes(pid) = Procfs.bytes("#{pid}/status", "VmRSS")

        # @rbs override
        def peak_resident_bytes(pid) = Procfs.bytes("#{pid}/status", "VmHWM")

        # @rbs override
        def sockets(pids) = LinuxSockets.held_by(pids)

        # @rbs override
        def count_instructions(pids)
          thread_ids = pids.flat_map { |pid| Procfs.children("#{pid}/task").map(&:to_i) }
          LinuxEventCount.start(thread_ids, event: LinuxEventCount::INSTRUCTIONS)
        end

        # @rbs override
        def other_threads(pid)
          ids = Procfs.children("#{pid}/task").map(&:to_i) - [pid]
          ids.filter_map do |id|
            name = Procfs.read("#{pid}/task/#{id}/comm")
            ThreadEntry.new(id:, name: name.chomp) if name
          end
        end

        # @rbs override
        def thread_cpu_nanoseconds(pid, thread) = Procfs.read("#{pid}/task/#{thread.id}/schedstat").to_i

        # @rbs override
        def thread_times(pid)
          Procfs.children("#{pid}/task").filter_map do |id|
            running, queued = Procfs.read("#{pid}/task/#{id}/schedstat").to_s.split.map { |field| field.to_i / 1e9 }
            [id.to_i, ThreadTimes.new(running_seconds: running, queued_seconds: queued)] if queued
          end.to_h
        end

        # The kernel writes them as "0-3,8".
        # @rbs override
        def allowed_cores
          list = Procfs.read("self/status").to_s[/^Cpus_allowed_list:\s*(\S+)/, 1]
          list.to_s.split(",").flat_map do |span|
            ends = span.split("-").map(&:to_i)
            ends.fetch(0).upto(ends.fetch(-1)).to_a
          end
        end

        # @rbs override
        def current_core = Procfs.stat("self")[PROCESSOR]&.to_i

        # @rbs override
        def first_sibling(core) = cpu_setting("cpu#{core}/topology/thread_siblings_list")&.to_i || core

        # Intel's kinds of cores differ in their frequency, and often all have the same capacity.
        # @rbs override
        def core_speed(core)
          figures = %w[cpu_capacity cpufreq/cpuinfo_max_freq].filter_map { |name| cpu_setting("cpu#{core}/#{name}") }
          figures.map(&:to_i).reduce(:*)
        end

        # @rbs override
        def idle_seconds
          rows = Procfs.read("stat").to_s.lines.grep(/\Acpu\d/).map(&:split)
          rows.to_h { |row| [row.fetch(0).delete_prefix("cpu").to_i, row[IDLE_TICKS].to_i / TICKS_PER_SECOND] }
        end

        # @rbs override
        def can_pin? = allowed_cores.any? && !Executable.find("taskset").nil?

        # @rbs override
        def pin_process(pid, cores:) = taskset("--all-tasks", id: pid, cores:)

        # @rbs override
        def pin_thread(thread, cores:) = taskset(id: thread.id, cores:)

        # @rbs override
        def cpu_quota = @limits.cpu_quota

        # @rbs override
        def throttle_count = @limits.throttle_count

        # A limit beyond the machine's memory is none.
        # @rbs override
        def memory_limit_bytes
          limit = @limits.memory_bytes
          limit if limit && limit < (total_memory_bytes || Float::INFINITY)
        end

        # @rbs override
        def oom_kill_count = @limits.oom_kill_count

        # @rbs override
        def machine_core_count = [Procfs.read("stat").to_s.scan(/^cpu\d/).size, super].max

        # @rbs override
        def cpu_model
          name = Procfs.read("cpuinfo").to_s[/^model name\s*:\s*(.+)/, 1]
          Utf8.scrubbed(name) if name
        end

        # @rbs override
        def mitigations
          files = Dir.glob("vulnerabilities/*", base: @cpu_folder)
          states = files.to_h { |file| [File.basename(file), cpu_setting(file)] }.compact
          states.reject { |_flaw, state| state == "Not affected" } if states.any?
        end

        # @rbs override
        def total_memory_bytes = Procfs.bytes("meminfo", "MemTotal")

        # @rbs override
        def available_memory_bytes = [Procfs.bytes("meminfo", "MemAvailable"), @limits.free_memory_bytes].compact.min

        # @rbs override
        def load_average = Procfs.read("loadavg")&.to_f

        # @rbs override
        def cpu_ticks
          all_cores = Procfs.read("stat").to_s.lines.first.to_s
          ticks = all_cores.split.drop(1).first(KINDS_OF_TICKS).map(&:to_i)
          CpuTicks.new(total: ticks.sum, stolen: ticks.last) if ticks.size == KINDS_OF_TICKS
        end

        # @rbs override
        def governors
          paths = Dir.glob("cpu[0-9]*/cpufreq/scaling_governor", base: @cpu_folder)
          paths.filter_map { |path| cpu_setting(path) }
        end

        # Intel's driver has a switch of its own, which reads the other way round.
        # @rbs override
        def turbo
          no_turbo = cpu_setting("intel_pstate/no_turbo")
          return no_turbo == "0" if no_turbo

          boost = cpu_setting("cpufreq/boost")
          boost == "1" if boost
        end

        private

        #: (*String, id: Integer, cores: Array[Integer]) -> void
        def taskset(*options, id:, cores:)
          system("taskset", *options, "--cpu-list", "--pid", cores.join(","), id.to_s, out: File::NULL, err: File::NULL)
        end

        #: (String) -> String?
        def cpu_setting(path)
          file = File.join(@cpu_folder, path)
          File.read(file).strip if File.readable?(file)
        end
      end
    end
  end
end
