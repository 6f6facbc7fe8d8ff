# frozen_string_literal: true

require "io/wait"
require "rbconfig"
require "socket"

module Railgauge
  module Fence
    # A program of the user's, running under probe/warden/warden.rb. Nothing that it starts can outlive Railgauge: the
    # warden ends it all when the line from here closes, however that comes about.
    class Warden
      FOLDER = File.join(ProbeClient::Channel::FOLDER, "warden") #: String
      # For a warden to end all that is left.
      PATIENCE_SECONDS = 10.0 #: Float

      # These two are the program's.
      attr_reader :pid #: Integer
      attr_reader :started_at #: Float

      # @rbs @line: UNIXSocket -- the warden's standard input, on which it also reports
      # @rbs @own_pid: Integer
      # @rbs @ending: Ending?

      # One of the warden's programs, in Railgauge's own Ruby.
      #: (String, Hash[String, String]) -> System::Command
      def self.own_command(file, env)
        argv = [RbConfig.ruby, "--disable-gems", File.join(FOLDER, file)]
        System::Command.new(argv:, env: Rubies::Environment.inherited(own_ruby: true).merge(env))
      end

      # Runs a program to its end.
      #: (ProbeClient::ProbedCommand, log: String, timeout_seconds: Float) -> System::Outcome
      def self.capture(probed, log:, timeout_seconds:)
        warden = new(probed, log:)
        ending = warden.finish(timeout_seconds:)
        System::Outcome.new(success: ending&.success? || false, output: System::Utf8.scrubbed(File.binread(log)))
      end

      # It returns once the program has started, and raises the system's own error if that cannot be.
      #: (ProbeClient::ProbedCommand, log: String) -> void
      def initialize(probed, log:)
        spawn_warden(probed.channel, log)
        @line.write(Marshal.dump(probed.command.to_h))
        word, number, clock = read_report
        refuse_start(word, number.to_i, log) unless word == "started"
        @pid = number.to_i
        @started_at = clock.to_f
      end

      # Nil while the program runs.
      #: (?wait_seconds: Float) -> Ending?
      def ending(wait_seconds: 0.0)
        return @ending if @ending || @line.closed?

        @ending = read_ending if @line.wait_readable(wait_seconds)
      end

      # Waits for the program's end, and stops all that is left. Nil if it took too long.
      #: (timeout_seconds: Float) -> Ending?
      def finish(timeout_seconds:)
        ending(wait_seconds: timeout_seconds)
      ensure
        stop
      end

      # With the trees of any other processes that work for it.
      #: (?also: Array[Integer]) -> System::ProcessTree
      def tree(also: []) = System::ProcessTree.new(pid, group: @own_pid, also:)

      # A warden that has itself been killed leaves its group, whose number stays taken until it is waited for.
      #: () -> void
      def stop
        return if @line.closed?

        @line.close_write
        nil while @line.wait_readable(PATIENCE_SECONDS) && read_report.any?
        @line.close
        kill_group
        Process.wait(@own_pid)
      end

      private

      #: (ProbeClient::Channel, String) -> void
      def spawn_warden(channel, log)
        @line, far_end = UNIXSocket.pair
        command = Warden.own_command("warden.rb", channel.env)
        @own_pid = command.spawn(pgroup: true, in: far_end, out: [log, "a"], err: [:child, :out])
        far_end.close
      end

      #: (String?, Integer, String) -> bot
      def refuse_start(word, errno, log)
        stop
        raise SystemCallError.new("starting the program", errno) if word == "failed"

        raise MeasureError.new("could not put up the fence", details: System::Utf8.scrubbed(File.binread(log)))
      end

      # The words of its next line. There are none once it has ended.
      #: () -> Array[String]
      def read_report
        @line.gets.to_s.split
      rescue Errno::ECONNRESET
        []
      end

      # A warden that ends without a word has taken the program with it, or has been killed.
      #: () -> Ending
      def read_ending
        word, code, clock, cpu_seconds = read_report
        return Ending.new(code: -Signal.list.fetch("KILL"), at: System::Clock.now, cpu_seconds: 0.0) unless word

        Ending.new(code: code.to_i, at: clock.to_f, cpu_seconds: cpu_seconds.to_f)
      end

      #: () -> void
      def kill_group
        Process.kill(:KILL, -@own_pid)
      rescue Errno::ESRCH, Errno::EPERM
        nil
      end
    end
  end
end
