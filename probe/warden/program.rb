# frozen_string_literal: true

module RailgaugeProbe
  module Warden
    # Starts the user's program, and reports its start and its end to the controller, each in a line of words.
    class Program
      def initialize(argv:, env:, chdir:, reports:)
        @argv = argv
        @env = env
        @chdir = chdir
        @reports = reports
        reports.sync = true
        @reads = Reads.new if RailgaugeProbe.setting("reads_file")
      end

      # A fence holds the thread that puts it up and all that this starts, so the warden's other threads stay free.
      # That thread never ends, or Ruby would use it again for another.
      #
      # While it holds Ruby's lock, no call of its own could be answered. So it does no more than it must, and no GC,
      # after which the C library may open a file.
      def start
        fenced = Queue.new
        spawned = Queue.new
        GC.disable
        in_thread do
          fenced << put_up_fence
          spawned << spawn_program
          sleep
        end
        listener = fenced.pop
        Referee.new(listener, reads: @reads).start if listener
        pid = spawned.pop
        GC.enable
        in_thread { reap(pid) } if pid
      end

      private

      def in_thread(&block)
        Thread.new(&block).abort_on_exception = true
      end

      # Gives the kernel's line for the calls that it passes on.
      def put_up_fence
        return unless RailgaugeProbe.setting("guard") == "kernel"

        landlock = Landlock.new(Fence::WriteRules::OPEN)
        watched = RailgaugeProbe.on?("watch_writes") || !landlock.exact?
        landlock.restrict(also: watched ? Fence::WriteRules::SHARED_TEMP : [])
        Seccomp.listen(all_writes: watched, reads: @reads ? Reads::CALLS.keys : [])
      end

      # Nil if it could not be started.
      def spawn_program
        program = @argv.first
        options = {chdir: @chdir, unsetenv_others: true, in: File::NULL}
        pid = Process.spawn(@env, [program, program], *@argv.drop(1), options)
        report("started", pid, now)
        pid
      rescue SystemCallError => error
        report("failed", error.errno)
        nil
      end

      def reap(program_pid)
        loop do
          pid, status = Process.wait2(-1)
          report_end(status) if pid == program_pid
        end
      rescue Errno::ECHILD
        nil
      end

      def report_end(status)
        ended_at = now
        times = Process.times
        report("ended", status.exitstatus || -status.termsig, ended_at, times.cutime + times.cstime)
      end

      def report(*words)
        @reports.puts(words.join(" "))
      rescue Errno::EPIPE
        nil
      end

      def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)
    end
  end
end
