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

      #: [T] (Command, output: String | IO) { (Child) -> T } -> T
      def self.supervise(command, output:)
        child = new(command, output:)
        yield child
      ensure
        child&.stop
      end

      #: (Command, ?timeout_seconds: Integer) -> Outcome
      def self.capture(command, timeout_seconds: 60)
        reader, writer = IO.pipe
        supervise(command, output: writer) do |child|
          writer.close
          child.outcome(reader, Clock.now + timeout_seconds)
        end
      ensure
        [reader, writer].each { |io| io&.close }
      end

      #: (Command, output: String | IO) -> void
      def initialize(command, output:)
        reader, @lifeline = IO.pipe
        @watchdog = Command.new(argv: WATCHDOG, env: {}).spawn(in: reader, out: File::NULL, err: File::NULL, pgroup: true)
        reader.close
        target = output.is_a?(String) ? [output, "a"] : output
        @pid = command.spawn(pgroup: @watchdog, out: target, err: [:child, :out])
      rescue SystemCallError
        @lifeline.close
        raise
      end

      # Nil while it runs.
      #: () -> Process::Status?
      def status = @status ||= Process.wait2(pid, Process::WNOHANG)&.last

      # Blocks until it ends.
      #: () -> Process::Status?
      def wait = @status ||= Process.wait2(pid)&.last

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
        [-@watchdog, *(running ? tree.pids : [])].each { |target| kill(target) }
        @lifeline.close
        wait if running
        Process.wait(@watchdog)
      end

      #: (IO, Float) -> Outcome
      def outcome(reader, deadline)
        text = "".b
        loop do
          ended = status
          while (chunk = reader.read_nonblock(65_536, exception: false)).is_a?(String)
            text << chunk
          end
          break if ended
          break text << "\n(stopped: it took too long)" if Clock.now > deadline

          chunk ? reader.wait_readable(0.05) : sleep(0.001)
        end
        Outcome.new(success: status&.success? || false, output: text.force_encoding("UTF-8").scrub)
      end

      private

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
