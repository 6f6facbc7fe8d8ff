# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # Reads how much the wardens of some programs work while those take turns.
      class WardenMeter
        # The CPU time of each, over one program's part of the time that has passed.
        attr_reader :shares #: Array[Float]

        # @rbs @pids: Array[Integer]
        # @rbs @started_at: Float
        # @rbs @cpu_at_start: Array[Float]

        #: (Array[_Program]) -> void
        def initialize(programs)
          @pids = programs.map { |program| program.process_tree.leader }
          @shares = []
        end

        #: () -> void
        def start
          @started_at = System::Clock.now
          @cpu_at_start = cpu_seconds
        end

        #: () -> void
        def stop
          own_seconds = (System::Clock.now - @started_at) / @pids.size
          @shares = cpu_seconds.map.with_index { |seconds, index| (seconds - @cpu_at_start.fetch(index)) / own_seconds }
        end

        private

        #: () -> Array[Float]
        def cpu_seconds = @pids.map { |pid| System::Platform.current.cpu_nanoseconds(pid).to_i / 1e9 }
      end
    end
  end
end
