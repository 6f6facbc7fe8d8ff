# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # Waits for JITs that compile beside the program, as MJIT and the JVM do, long after the code became hot.
      module BackgroundJit
        # How many times longer a pilot may take with such a JIT.
        PATIENCE = 5 #: Integer
        NAP_SECONDS = 0.1 #: Float
        # Of CPU in a nap. An idle JVM's timers use less.
        STIR_SECONDS = 0.005 #: Float
        MOST_SECONDS = 30.0 #: Float

        #: (Array[_Program]) -> bool
        def self.among?(programs) = programs.any? { |program| program.slot.launch.slow_jit? }

        #: (Array[_Program]) -> Integer
        def self.patience(programs) = among?(programs) ? PATIENCE : 1

        # Gives the seconds that it waited.
        #: (Array[_Program]) -> Float
        def self.await(programs)
          started_at = System::Clock.now
          busy = programs.select { |program| program.slot.launch.slow_jit? }
          while busy.any? && System::Clock.now - started_at <= MOST_SECONDS
            busy = busy.select { |program| compiling?(program) }
          end
          System::Clock.now - started_at
        end

        # MJIT's compiler is a new process for each method.
        #: (_Program) -> bool
        def self.compiling?(program)
          tree = program.rescan
          cpu_before = tree.cpu_seconds.to_f
          sleep(NAP_SECONDS)
          return true if tree.cpu_seconds.to_f - cpu_before > STIR_SECONDS

          program.rescan.pids != tree.pids
        end
        private_class_method :compiling?
      end
    end
  end
end
