# frozen_string_literal: true

module Railgauge
  module Measuring
    module Backlog
      # Makes the work that a measured program has put off fall due, and times it. A cache or a leak gives it nothing to
      # do.
      class Drain
        WINDOW_SECONDS = 0.02 #: Float
        # An idle Puma's own timers use less than this in a window.
        STIR_SECONDS = 0.0001 #: Float
        MOST_WINDOWS = 50 #: Integer
        # Work that mostly waits counts by its wall time, if it goes on for this long.
        FEWEST_WAITING_WINDOWS = 3 #: Integer
        SMALLEST_BATCH = 10 #: Integer

        # Whether the program still had work when the watching ended.
        attr_reader :cut_short #: bool

        # @rbs @program: _Program
        # @rbs @resting_seconds: Float -- the CPU time of a window in which nothing was due

        #: (_Program) -> void
        def initialize(program)
          @program = program
          @resting_seconds = 0.0
          @cut_short = false
        end

        # Gives the seconds of work.
        #: () -> Float
        def call
          @resting_seconds = watch_window
          seconds = hasten
          return seconds if cut_short || seconds < Analysis::HiddenWork::Backlog::LEAST_SECONDS

          without_routine(seconds)
        end

        private

        # What the timers do again at once is their routine, unless they take another batch from some list.
        #: (Float) -> Float
        def without_routine(seconds)
          kept_before = @program.probe.kept_items
          again = hasten
          routine = again < seconds / 2 || kept_before - @program.probe.kept_items < SMALLEST_BATCH
          return [seconds - again, 0.0].max.to_f if routine

          @cut_short = true
          seconds + again
        end

        #: () -> Float
        def hasten
          cpu_before = cpu_seconds
          @program.probe.hasten
          windows = windows_until_rest
          @cut_short = windows.size == MOST_WINDOWS

          worked_seconds = cpu_seconds - cpu_before - @resting_seconds * (windows.size + 1)
          waiting_windows = windows.count(:waiting)
          waited_seconds = (waiting_windows >= FEWEST_WAITING_WINDOWS) ? waiting_windows * WINDOW_SECONDS : 0.0
          [worked_seconds, waited_seconds].max.to_f
        end

        #: () -> Array[:running | :waiting]
        def windows_until_rest
          windows = [] #: Array[:running | :waiting]
          while windows.size < MOST_WINDOWS
            stirred = watch_window > 2 * @resting_seconds + STIR_SECONDS
            running = @program.process_tree.running?
            break unless stirred || running

            windows << (running ? :running : :waiting)
          end
          windows
        end

        # Gives the CPU time that it used.
        #: () -> Float
        def watch_window
          cpu_before = cpu_seconds
          sleep(WINDOW_SECONDS)
          cpu_seconds - cpu_before
        end

        #: () -> Float
        def cpu_seconds
          tree = @program.process_tree
          tree.cpu_seconds.to_f + tree.reaped_cpu_seconds
        end
      end
    end
  end
end
