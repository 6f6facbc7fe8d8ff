# frozen_string_literal: true

require "io/wait"

module Railgauge
  module System
    # A process that Railgauge started, which cannot outlive it.
    class Child
      # Nothing runs in a process that got SIGKILL, so the clean-up belongs to another one. This leads the child's
      # process group, and kills the group when the pipe from Railgauge closes, however that comes about.
      WATCHDOG = ["/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"].freeze #: Array[String]

      attr_reader :pid #: Integer

      # @rbs @lifeline: IO
      # @rbs @watchdog: Integer
      # @rbs @status: Process::Status?

      # The child lives for the length of the block. `output` is a log's path or a stream.
      #: [T] (Command, output: String | IO) { (Child) -> T } -> T
      def self.supervise(command, output:)
        child = new(command, output:)
        begin
          yield child
        ensure
          child.stop
        end
      end

      # Runs a command to its end. Yields each line of its output as that comes.
      #: (Command, ?timeout_seconds: Integer) ?{ (String) -> void } -> Outcome
      def self.capture(command, timeout_seconds: 60, &watch)
        IO.pipe do |reader, writer|
          supervise(command, output: writer) do |child|
            writer.close
            child.await_outcome(reader, deadline: Clock.now + timeout_seconds, &watch)
          end
        end
      end

      #: (Command, output: String | IO) -> void
      def initialize(command, output:)
        reader, @lifeline = IO.pipe
        watchdog = Command.new(argv: WATCHDOG, env: {})
        @watchdog = watchdog.spawn(in: reader, out: File::NULL, err: File::NULL, pgroup: true)
        reader.close

        target = output.is_a?(String) ? [output, "a"] : output
        @pid = command.spawn(pgroup: @watchdog, out: target, err: [:child, :out])
      rescue SystemCallError
        @lifeline.close
        raise
      end

      # Nil while it runs.
      #: () -> Process::Status?
      def status
        @status ||= Process.wait2(pid, Process::WNOHANG)&.last
      end

      # Blocks until it ends.
      #: () -> Process::Status?
      def wait
        @status ||= Process.wait2(pid)&.last
      end

      # Such as "exited with status 1". Nil while it runs.
      #: () -> String?
      def ending
        ended = status
        return unless ended

        signal = ended.termsig
        signal ? "was killed by SIG#{Signal.signame(signal)}" : "exited with status #{ended.exitstatus}"
      end

      #: () -> ProcessTree
      def tree = ProcessTree.new(pid, group: @watchdog)

      # Nothing that a child holds is worth a graceful shutdown.
      #: () -> void
      def stop
        return if @lifeline.closed?

        running = running?
        # A daemon has left the group, and can be traced only while its parent lives.
        members = running ? tree.pids : [] #: Array[Integer]
        kill(-@watchdog)
        members.each { |member| kill(member) }
        @lifeline.close
        wait if running
        Process.wait(@watchdog)
      end

      # Reads until the child ends, and not until the pipe does: something that it started may keep that open.
      #: (IO, deadline: Float) ?{ (String) -> void } -> Outcome
      def await_outcome(reader, deadline:, &watch)
        output = "".b
        told = 0
        loop do
          ended = status
          still_open = read_available(reader, output)
          told = tell_lines(output, from: told, &watch) if watch
          break if ended

          if Clock.now > deadline
            output << "\n(stopped: it took too long)"
            break
          end
          still_open ? reader.wait_readable(0.05) : sleep(0.001)
        end
        Outcome.new(success: status&.success? || false, output: Utf8.scrubbed(output))
      end

      private

      # Yields each whole line, and gives the offset of the rest.
      #: (String, from: Integer) { (String) -> void } -> Integer
      def tell_lines(output, from:)
        while (line_end = output.index("\n", from))
          yield Utf8.scrubbed(output[from...line_end].to_s)
          from = line_end + 1
        end
        from
      end

      # Appends what is there now, and tells whether more can come.
      #: (IO, String) -> bool
      def read_available(reader, output)
        while (chunk = reader.read_nonblock(65_536, exception: false)).is_a?(String)
          output << chunk
        end
        !chunk.nil?
      end

      # A signal that reaches both processes can strike between reaping the child and keeping its status.
      #: () -> bool
      def running?
        status.nil?
      rescue Errno::ECHILD
        false
      end

      #: (Integer) -> void
      def kill(target)
        Process.kill(:KILL, target)
      rescue Errno::ESRCH, Errno::EPERM
        nil
      end
    end
  end
end
