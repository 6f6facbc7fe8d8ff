# frozen_string_literal: true

require "io/wait"
require "socket"

module Railgauge
  module Running
    module Lanes
      # A fork of Railgauge that measures one round on cores of its own. It stops its programs and ends when the line
      # from here closes, however that comes about.
      class Lane
        # For it to stop its programs.
        PATIENCE_SECONDS = 30.0 #: Float

        attr_reader :due #: DueRound
        attr_reader :cores #: Array[Integer]
        # It can be read once the round is over.
        attr_reader :line #: UNIXSocket

        # @rbs @pid: Integer

        #: (DueRound, cores: Array[Integer]) -> void
        def initialize(due, cores:)
          @due = due
          @cores = cores
          @line, far_end = UNIXSocket.pair
          @pid = Kernel.fork { work(far_end) }
          far_end.close
        end

        # Waits for the lane's end.
        #: () -> Outcome
        def outcome
          reply = line.read.to_s
          line.close
          ended_well = Process.wait2(@pid)&.last&.success?
          ended_well ? Marshal.load(reply) : Outcome.new(trouble: "the process that measured it died")
        end

        #: () -> void
        def stop
          return if line.closed?

          line.close_write
          line.wait_readable(PATIENCE_SECONDS)
          line.close
          Process.kill(:KILL, @pid)
          Process.wait(@pid)
        end

        private

        # It has a group of its own, so that Ctrl-C comes only once, through the line. Nothing that Railgauge has to do
        # at its own end is done here.
        #: (UNIXSocket) -> void
        def work(far_end)
          Process.setpgid(0, 0)
          line.close
          Thread.new { interrupt_after(far_end) }
          System::Platform.current.pin_process(Process.pid, cores:)
          far_end.write(Marshal.dump(LaneRound.new(due).call))
          Kernel.exit!(true)
        ensure
          Kernel.exit!(false)
        end

        #: (UNIXSocket) -> void
        def interrupt_after(far_end)
          far_end.wait_readable
          Thread.main.raise(Interrupt)
        end
      end
    end
  end
end
