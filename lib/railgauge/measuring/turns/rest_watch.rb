# frozen_string_literal: true

module Railgauge
  module Measuring
    module Turns
      # Watches programs while nothing is asked of them. A pilot's turns may all fall within one sleep of a background
      # thread.
      module RestWatch
        WINDOW_SECONDS = 0.15 #: Float
        WINDOWS = 3 #: Integer
        # Work in one window alone may be the last of the boot, or of the last action.
        FEWEST_BUSY_WINDOWS = 2 #: Integer
        MOST_SHARE = 0.02 #: Float

        # Those that keep working. Programs without threads of their own cost no waiting.
        #: (Array[_Program]) -> Array[_Program]
        def self.restless(programs)
          return [] if programs.one?

          suspects = programs.select { |program| program.probe.own_threads.positive? }
          return [] if suspects.empty?

          sightings = Array.new(WINDOWS) { busy_in_window(suspects) }.flatten(1)
          suspects.select { |program| sightings.count(program) >= FEWEST_BUSY_WINDOWS }
        end

        #: (Array[_Program]) -> Array[_Program]
        def self.busy_in_window(programs)
          cpu_before = programs.to_h { |program| [program, program.process_tree.cpu_seconds.to_f] }
          sleep(WINDOW_SECONDS)
          programs.select do |program|
            program.process_tree.cpu_seconds.to_f - cpu_before.fetch(program) > WINDOW_SECONDS * MOST_SHARE
          end
        end

        private_class_method :busy_in_window
      end
    end
  end
end
