# frozen_string_literal: true

require "etc"

module Railgauge
  module System
    module Platforms
      # A system that tells nothing of other processes. These are all the questions that a platform is asked, and a
      # subclass answers those that it can. A process may end at any moment, so no answer raises for a missing one.
      class Portable
        # The metrics that only the kernel can give.
        KERNEL_METRICS = %w[pss rss peak_rss private outside_heap memory_growth].freeze #: Array[String]

        # Whether the answers about processes and their sockets mean anything.
        #: () -> bool
        def sees_processes? = false

        #: () -> Array[String]
        def unreadable_metrics = KERNEL_METRICS

        # The variable that makes the dynamic linker load a library first.
        #: () -> String
        def preload_variable = "LD_PRELOAD"

        # Processes

        #: () -> Array[ProcessEntry]
        def processes = []

        # The CPU time of all its threads. This and `running?` are asked between every two timed actions.
        #: (Integer) -> Integer?
        def cpu_nanoseconds(_pid) = nil

        # Whether any of its threads is on a core or waiting for one.
        #: (Integer) -> bool
        def running?(_pid) = false

        # The CPU time of its children that have ended and been waited for.
        #: (Integer) -> Float
        def reaped_cpu_seconds(_pid) = 0.0

        # The page faults of those children.
        #: (Integer) -> Integer
        def reaped_faults(_pid) = 0

        # This may take milliseconds, while the next two must be quick.
        #: (Integer) -> ProcessMemory?
        def memory(_pid) = nil

        #: (Integer) -> Integer?
        def resident_bytes(_pid) = nil

        #: (Integer) -> Integer?
        def peak_resident_bytes(_pid) = nil

        # A socket that several of them share is given once for each.
        #: (Array[Integer]) -> Array[SocketEntry]
        def sockets(_pids) = []

        # Those of the files that any process opens while the block runs. Nil if that cannot be told.
        #: (Array[String]) { () -> void } -> Array[String]?
        def files_opened(_files)
          yield
          nil
        end

        #: () -> bool
        def counts_instructions? = !count_instructions([Process.pid])&.stop.nil?

        # Starts to count those of the processes, and of all that they start.
        #: (Array[Integer]) -> LinuxEventCount?
        def count_instructions(_pids) = nil

        # Threads and cores

        # As many as Railgauge's processes can keep busy.
        #: () -> Integer
        def usable_core_count = [Etc.nprocessors, cpu_quota&.whole_cores].compact.min.to_i

        # All but the main thread.
        #: (Integer) -> Array[ThreadEntry]
        def other_threads(_pid) = []

        #: (Integer, ThreadEntry) -> Integer
        def thread_cpu_nanoseconds(_pid, _thread) = 0

        # By the id of each thread that lives.
        #: (Integer) -> Hash[Integer, ThreadTimes]
        def thread_times(_pid) = {}

        # The cores that Railgauge may use.
        #: () -> Array[Integer]
        def allowed_cores = []

        # The one that Railgauge is running on.
        #: () -> Integer?
        def current_core = nil

        # The same for all hyperthreads of one physical core.
        #: (Integer) -> Integer
        def first_sibling(core) = core

        # In no unit, to tell it from cores of another kind.
        #: (Integer) -> Integer?
        def core_speed(_core) = nil

        # By core, since the machine started.
        #: () -> Hash[Integer, Float]
        def idle_seconds = {}

        #: () -> bool
        def can_pin? = false

        # Holds all its threads to these cores.
        #: (Integer, cores: Array[Integer]) -> void
        def pin_process(_pid, cores:) = nil

        #: (ThreadEntry, cores: Array[Integer]) -> void
        def pin_thread(_thread, cores:) = nil

        # The container

        #: () -> CpuQuota?
        def cpu_quota = nil

        # This is asked between every two timed actions, where there is a quota.
        #: () -> ThrottleCount
        def throttle_count = ThrottleCount.new(periods: 0, core_seconds: 0.0)

        #: () -> Integer?
        def memory_limit_bytes = nil

        # The processes beside Railgauge that the kernel has killed for want of memory.
        #: () -> Integer
        def oom_kill_count = 0

        # The machine

        # Also those that Railgauge may not use.
        #: () -> Integer
        def machine_core_count = Etc.nprocessors

        #: () -> String?
        def cpu_model = nil

        # By each flaw that the CPU has, what the kernel does about it.
        #: () -> Hash[String, String]?
        def mitigations = nil

        #: () -> Integer?
        def total_memory_bytes = nil

        # What can still be had, within the container's limit too.
        #: () -> Integer?
        def available_memory_bytes = nil

        #: () -> Float?
        def load_average = nil

        #: () -> CpuTicks?
        def cpu_ticks = nil

        # The policy that sets each core's frequency.
        #: () -> Array[String]
        def governors = []

        # Whether cores may run above their base frequency.
        #: () -> bool?
        def turbo = nil
      end
    end
  end
end
