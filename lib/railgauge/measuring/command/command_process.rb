# frozen_string_literal: true

module Railgauge
  module Measuring
    module Command
      # Watches a command from its spawn to its exit, with all that it starts.
      class CommandProcess
        SAMPLE_SECONDS = 0.02 #: Float

        attr_reader :supervisor #: Trials::ProcessSupervisor
        attr_reader :seconds #: Float
        attr_reader :cpu_seconds #: Float
        attr_reader :peak_bytes #: Integer
        attr_reader :memory #: CommandMemory

        # @rbs @workload: Workload
        # @rbs @limit: Trials::TimeLimit
        # @rbs @children_cpu_at_start: Float
        # @rbs @started_at: Float

        # Gives the process once it has exited in order.
        #: (Staging::Slot, ProbeClient::ProbedCommand) -> CommandProcess
        def self.run(slot, probed)
          process = new(slot, probed)
          begin
            process.await_exit
          ensure
            process.supervisor.child.stop
          end
          process
        end

        #: (Staging::Slot, ProbeClient::ProbedCommand) -> void
        def initialize(slot, probed)
          @workload = slot.workload
          @limit = Trials::TimeLimit.of_action(@workload, "hangs: it did not end")
          @memory = CommandMemory.new
          @seconds = 0.0
          @cpu_seconds = 0.0
          @peak_bytes = 0
          @children_cpu_at_start = children_cpu_seconds
          @supervisor = spawn(slot, probed)
          @started_at = System::Clock.now
        end

        # The kernel adds up the CPU time of all that was waited for, and samples catch what was not.
        #: () -> void
        def await_exit
          @seconds = sample_until_exit - @started_at
          supervisor.check_output
          supervisor.fail_with(supervisor.child.ending.to_s) unless supervisor.child.status&.success?
          @cpu_seconds = [children_cpu_seconds - @children_cpu_at_start, cpu_seconds].max.to_f
        end

        private

        #: (Staging::Slot, ProbeClient::ProbedCommand) -> Trials::ProcessSupervisor
        def spawn(slot, probed)
          Trials::ProcessSupervisor.new(slot, probed, at: @workload.location("command"))
        rescue Errno::ENOENT, Errno::EACCES, Errno::ENOEXEC => error
          raise InputError.new(
            "cannot run `#{probed.command.argv.fetch(0)}`: #{System::Reason.of(error)}",
            at: @workload.location("command"),
            hint: "a path starts from the workload's `dir`"
          )
        end

        # Gives the moment of the exit, which a thread of its own sees at once.
        #: () -> Float
        def sample_until_exit
          waiter = Thread.new do
            supervisor.child.wait
            System::Clock.now
          end
          begin
            sample until waiter.join(SAMPLE_SECONDS)
            waiter.value
          ensure
            waiter.kill
            waiter.join
          end
        end

        #: () -> void
        def sample
          tree = supervisor.rescan
          @peak_bytes = [peak_bytes, tree.resident_bytes].max.to_i
          # Those that were waited for are read first, so that none counts twice.
          @cpu_seconds = [cpu_seconds, tree.reaped_cpu_seconds + tree.cpu_seconds.to_f].max.to_f
          memory.sample(tree, System::Clock.now - @started_at) if @workload.mode_traits.samples_memory
          supervisor.check_output
          supervisor.enforce(@limit, since: @started_at)
        end

        #: () -> Float
        def children_cpu_seconds
          _own_user, _own_system, *of_children = Process.times.to_a
          of_children.sum(0.0)
        end
      end
    end
  end
end
