# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # The kernel's accounts of a program's threads and children, at one moment or between two.
      class CoreAccounts < Value
        attr_reader :seconds #: Float
        # By the id of each thread.
        attr_reader :threads #: Hash[Integer, System::ThreadTimes]
        # Of all its threads and children, also those that have ended.
        attr_reader :cpu_seconds #: Float
        # In which Railgauge's own threads, the client's and the warden's, were on a core or in line for one.
        attr_reader :client_seconds #: Float

        # Without what a JIT does beside the program, since that is never held to a core.
        #: (_Program) -> CoreAccounts
        def self.of(program)
          platform = System::Platform.current
          tree = program.process_tree
          threads = tree.pids.flat_map { |pid| platform.thread_times(pid).to_a }.to_h
          own_threads = [Process.pid, tree.leader].flat_map { |pid| platform.thread_times(pid).values }
          client_seconds = own_threads.sum(0.0, &:ready_seconds)
          now = new(seconds: System::Clock.now, threads:, cpu_seconds: tree.cpu_seconds.to_f, client_seconds:)
          return now.without_jit(tree.pids) if program.slot.launch.slow_jit?

          now.with(cpu_seconds: now.cpu_seconds + tree.reaped_cpu_seconds)
        end

        #: (Array[Integer]) -> CoreAccounts
        def without_jit(pids)
          ids = pids.flat_map { |pid| System::Pinning.background_threads(pid) }.map(&:id)
          jit_seconds = threads.slice(*ids).values.sum(0.0, &:running_seconds)
          with(threads: threads.except(*ids), cpu_seconds: cpu_seconds - jit_seconds)
        end

        #: (CoreAccounts) -> CoreAccounts
        def since(earlier)
          CoreAccounts.new(
            seconds: seconds - earlier.seconds,
            threads: threads.to_h { |id, times| [id, times.since(earlier.threads[id])] },
            cpu_seconds: cpu_seconds - earlier.cpu_seconds,
            client_seconds: client_seconds - earlier.client_seconds
          )
        end

        # Of a turn in which the program was held to so many cores. `crowding` is how many times its CPU time a piece of
        # work may take on this machine.
        #: (actions: Integer, cores: Integer, crowding: Float) -> Demand
        def demand(actions:, cores:, crowding:)
          return Demand.new if threads.empty?

          ready_seconds = threads.values.sum(0.0, &:ready_seconds) + ended_seconds * crowding
          waiting_seconds = seconds - ready_seconds - client_seconds

          # Threads and children that have ended left no account of when they ran, so any of it may have been at once.
          beyond_cores_seconds = overlap_seconds(actions:, cores:) + ended_seconds
          Demand.new(actions:, seconds:, waiting_seconds:, beyond_cores_seconds:)
        end

        private

        #: () -> Float
        def ended_seconds
          living_seconds = threads.values.sum(0.0, &:running_seconds) #: Float
          cpu_seconds - living_seconds
        end

        # A thread that waits for the GVL sleeps, so only those that could truly run at once are ready for longer in all
        # than the turn lasts. Threads that only pass a request on are left out, since a busy machine keeps them
        # long in line.
        #: (actions: Integer, cores: Integer) -> Float
        def overlap_seconds(actions:, cores:)
          least_work_seconds = Demand::LEAST_SECONDS * actions / cores
          working = threads.values.select { |times| times.running_seconds > least_work_seconds }
          [working.sum(0.0, &:ready_seconds) - seconds * cores, 0.0].max.to_f
        end
      end
    end
  end
end
