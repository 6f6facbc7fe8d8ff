# frozen_string_literal: true

module RailgaugeProbe
  module Warden
    # Answers every system call that the kernel passes on. One that cannot be judged is refused.
    class Referee
      SET_FLAGS = 0x40082104
      WAKE_ON_SAME_CORE = 1

      def initialize(listener, reads: nil)
        @listener = listener
        @reads = reads
        @writes = Writes.new
        @connections = Connections.new(@writes)
      end

      def start
        wake_on_same_core
        thread = Thread.new { loop { answer_next } }
        thread.abort_on_exception = true
      end

      private

      # Linux has this from 6.6 on. Before, an answer only takes longer.
      def wake_on_same_core
        @listener.ioctl(SET_FLAGS, WAKE_ON_SAME_CORE)
      rescue Errno::EINVAL
        nil
      end

      def answer_next
        judge(Call.receive(@listener))
      rescue Errno::ENOENT, Errno::EINTR
        # The caller has been killed or interrupted meanwhile.
        nil
      end

      def judge(call)
        @reads&.note(call)
        return @writes.judge(call) if Writes::CALLS.key?(call.name) && !only_noted?(call)

        Connections::CALLS.include?(call.name) ? @connections.judge(call) : call.let_through
      rescue SystemCallError, EOFError, RangeError
        call.fail_with(Errno::EACCES)
      end

      def only_noted?(call)
        flags = {open: call.arguments[1], openat: call.arguments[2]}[call.name]
        flags&.nobits?(Writes::WRITING_FLAGS)
      end
    end
  end
end
