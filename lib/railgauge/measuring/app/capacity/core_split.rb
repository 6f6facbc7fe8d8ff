# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      module Capacity
        # Which cores the servers get. The client has one of its own, where that leaves them enough.
        class CoreSplit
          # On fewer, the client's would be a third of the machine or more, of which it mostly needs a small part.
          FEWEST_TO_SPLIT = 4 #: Integer

          # @rbs @platform: System::Platforms::Portable
          # @rbs @cores: System::Cores::cores

          #: (?System::Platforms::Portable) -> void
          def initialize(platform = System::Platform.current)
            @platform = platform
            @cores = platform.allowed_cores.group_by { |core| platform.first_sibling(core) }.values
          end

          #: () -> bool
          def apart? = @cores.size >= FEWEST_TO_SPLIT && @platform.can_pin?

          # By the kernel's numbers. The client's has all its hyperthreads.
          #: () -> Array[Integer]
          def server_cores = @cores.drop(apart? ? 1 : 0).flatten

          #: () -> Integer
          def server_core_count = apart? ? server_cores.size : @platform.usable_core_count

          # Holds the processes and the client to their cores, for the length of the block.
          #: [T] (Array[Integer]) { () -> T } -> T
          def hold(server_pids)
            return yield unless apart?

            begin
              server_pids.each { |pid| @platform.pin_process(pid, cores: server_cores) }
              @platform.pin_process(Process.pid, cores: @cores.fetch(0))
              yield
            ensure
              @platform.pin_process(Process.pid, cores: @cores.flatten)
            end
          end
        end
      end
    end
  end
end
