# frozen_string_literal: true

module Railgauge
  module Measuring
    module Turns
      # Takes one program through its turns: it waits after each until the program is idle, and charges it the CPU time
      # that it used outside them.
      class TurnTaker
        NAP_SECONDS = 0.00005 #: Float
        # An idle Puma's own timers use less than this in a quiet window.
        STIR_SECONDS = 0.0001 #: Float
        # Long enough for a major GC out of band.
        PATIENCE_SECONDS = 2.0 #: Float
        # After this many waits in vain, the program is taken to be one that never goes idle.
        MOST_VAIN_WAITS = 2 #: Integer

        # @rbs @program: _Program
        # @rbs @resources: Datastores::Resources
        # @rbs @cpu_at_rest: Float?
        # @rbs @vain_waits: Integer

        #: (_Program) -> void
        def initialize(program)
          @program = program
          @resources = program.slot.resources
          @cpu_at_rest = nil
          @vain_waits = 0
        end

        # What it has done since its last turn is not charged to its next.
        #: () -> void
        def forget_rest
          @cpu_at_rest = nil
        end

        # The block is the turn.
        #: (Trials::Tally, quiet_seconds: Float) { () -> void } -> void
        def take(tally, quiet_seconds:)
          cpu_before = @cpu_at_rest
          tally.intruding_seconds += cpu_seconds - cpu_before if cpu_before
          yield
          cpu_at_reply = cpu_seconds
          tally.restless_turns += 1 unless settle(quiet_seconds)
          cpu_at_rest = @cpu_at_rest = cpu_seconds
          tally.deferred_seconds += cpu_at_rest - cpu_at_reply
        end

        #: () -> bool
        def never_idle? = @vain_waits >= MOST_VAIN_WAITS

        private

        # Whether it went idle.
        #: (Float) -> bool
        def settle(quiet_seconds)
          return false if never_idle?

          deadline = System::Clock.now + PATIENCE_SECONDS
          until idle?(quiet_seconds)
            if System::Clock.now >= deadline
              @vain_waits += 1
              return false
            end
            sleep(NAP_SECONDS)
          end
          true
        end

        # A thread that waits for the core uses no CPU, and one that hands over to another may be missed, so both count.
        #: (Float) -> bool
        def idle?(quiet_seconds)
          cpu_before = cpu_seconds
          return false if at_work? || cpu_seconds != cpu_before
          return true if quiet_seconds.zero?

          sleep(quiet_seconds)
          cpu_seconds - cpu_before < STIR_SECONDS && !at_work?
        end

        #: () -> bool
        def at_work? = @program.process_tree.running? || @resources.busy?

        #: () -> Float
        def cpu_seconds = @program.process_tree.cpu_seconds || 0.0
      end
    end
  end
end
