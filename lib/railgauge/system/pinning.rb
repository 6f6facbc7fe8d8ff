# frozen_string_literal: true

module Railgauge
  module System
    # Holds processes to one core. The cores of a virtual machine differ in speed from moment to moment, so variants
    # feel the same drift only on the same core.
    module Pinning
      # Threads that compile or collect beside the program, on MJIT and the JVM. On its core they would starve, or
      # stall it.
      BACKGROUND_THREAD = /mjit|Compiler|JIT|\AGC |\AG1 |\AVM |Graal|Truffle/ #: Regexp

      #: () -> bool
      def self.available? = Platform.current.can_pin?

      # The cores that Railgauge may use.
      #: () -> Array[Integer]
      def self.cores = Platform.current.allowed_cores

      # For the length of the block, holds Railgauge and all that it starts to as many cores as the container's quota
      # can keep busy, so that they cannot outrun it. The first is the one that the kernel found free for Railgauge,
      # since other containers have the same cores to choose from.
      #: [T] (?fewest: Integer) { () -> T } -> T
      def self.within_quota(fewest: 1)
        quota = Platform.current.cpu_quota
        return yield unless quota && available?

        allowed = cores
        from_current = allowed.rotate(allowed.index(Platform.current.current_core) || 0)
        begin
          Platform.current.pin_process(Process.pid, cores: from_current.first([quota.whole_cores, fewest].max).sort)
          yield
        ensure
          Platform.current.pin_process(Process.pid, cores: allowed)
        end
      end

      # Railgauge joins them for the length of the block: waking a process on another virtual core is slow and uneven.
      #: [T] (Array[Integer], Random) { () -> T } -> T
      def self.together(pids, random)
        return yield unless available?

        allowed = cores
        begin
          core = allowed.fetch(random.rand(allowed.size))
          [*pids, Process.pid].each { |pid| confine(pid, chosen: [core], allowed:) }
          yield
        ensure
          Platform.current.pin_process(Process.pid, cores: allowed)
        end
      end

      # Holds the processes to the same `count` cores for good, unless that would leave none for Railgauge.
      #: (Array[Integer], Integer, Random) -> void
      def self.hold(pids, count, random)
        allowed = cores
        chosen = allowed.sample(count, random:)
        return unless available? && count < allowed.size

        pids.each { |pid| confine(pid, chosen:, allowed:) }
      end

      # Gives processes that were held all of Railgauge's cores again.
      #: (Array[Integer]) -> void
      def self.release(pids)
        pids.each { |pid| Platform.current.pin_process(pid, cores:) } if available?
      end

      # The CPU time of the threads that are never held.
      #: (Integer) -> Float
      def self.background_seconds(pid)
        nanoseconds = background_threads(pid).sum { |thread| Platform.current.thread_cpu_nanoseconds(pid, thread) }
        nanoseconds / 1e9
      end

      #: (Integer) -> Array[ThreadEntry]
      def self.background_threads(pid)
        Platform.current.other_threads(pid).select { |thread| thread.name.match?(BACKGROUND_THREAD) }
      end

      #: (Integer, chosen: Array[Integer], allowed: Array[Integer]) -> void
      def self.confine(pid, chosen:, allowed:)
        Platform.current.pin_process(pid, cores: chosen)
        background_threads(pid).each { |thread| Platform.current.pin_thread(thread, cores: allowed) }
      end
      private_class_method :confine
    end
  end
end
