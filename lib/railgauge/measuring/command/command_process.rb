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
        # The most RSS that its processes but the largest held at once.
        attr_reader :bytes_beside_largest #: Integer
        attr_reader :memory #: CommandMemory

        # @rbs @workload: Workload
        # @rbs @limit: Trials::TimeLimit

        # Gives the process once it has exited in order.
        #: (Staging::Slot, ProbeClient::ProbedCommand) -> CommandProcess
        def self.run(slot, probed)
          process = new(slot, probed)
          begin
            process.await_exit
          ensure
            process.supervisor.stop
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
          @bytes_beside_largest = 0
          @supervisor = spawn(slot, probed)
        end

        # The kernel adds up the CPU time of all that was waited for, and samples catch what was not.
        #: () -> void
        def await_exit
          ending = sample_until_exit
          supervisor.check_output
          supervisor.fail_with(ending.to_s) unless ending.success?
          supervisor.check_copies
          @seconds = ending.at - supervisor.started_at
          @cpu_seconds = [ending.cpu_seconds, cpu_seconds].max.to_f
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

        #: () -> Fence::Ending
        def sample_until_exit
          loop do
            ending = supervisor.warden.ending(wait_seconds: SAMPLE_SECONDS)
            return ending if ending

            sample
          end
        end

        #: () -> void
        def sample
          tree = supervisor.rescan
          @peak_bytes = [peak_bytes, tree.resident_bytes].max.to_i
          @bytes_beside_largest = [bytes_beside_largest, tree.bytes_beside_largest].max.to_i if tree.pids.size > 1
          # Those that were waited for are read first, so that none counts twice.
          @cpu_seconds = [cpu_seconds, tree.reaped_cpu_seconds + tree.cpu_seconds.to_f].max.to_f
          memory.sample(tree, System::Clock.now - supervisor.started_at) if @workload.mode_traits.samples_memory
          supervisor.check_output
          supervisor.enforce(@limit)
        end
      end
    end
  end
end
