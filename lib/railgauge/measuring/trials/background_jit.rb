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

        #: (Array[Staging::Slot]) -> Integer
        def self.patience(slots) = (slots.any? { |slot| slot.launch.slow_jit? }) ? PATIENCE : 1

        # Takes servers or scripts, and gives the seconds that it waited.
        #: (Array[untyped]) -> Float
        def self.await(programs)
          started = System::Clock.now
          busy = programs.select { |program| program.slot.launch.slow_jit? }
          busy = busy.select { |program| compiling?(program) } until busy.empty? || System::Clock.now - started > MOST_SECONDS
          System::Clock.now - started
        end

        # MJIT's compiler is a new process for each method.
        #: (untyped) -> bool
        def self.compiling?(program)
          tree = program.rescan
          before = tree.cpu_seconds.to_f
          sleep(NAP_SECONDS)
          tree.cpu_seconds.to_f - before > STIR_SECONDS || program.rescan.pids != tree.pids
        end
        private_class_method :compiling?
      end
    end
  end
end
