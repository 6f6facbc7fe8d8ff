# frozen_string_literal: true

module RailgaugeProbe
  module Warden
    # All processes that stem from the program. A daemon leaves its parent and its group, but not the warden.
    module Descendants
      SET_CHILD_SUBREAPER = 36
      NAP_SECONDS = 0.002
      PATIENCE_SECONDS = 5.0

      def self.adopt_orphans
        Syscalls.call(:prctl, SET_CHILD_SUBREAPER, 1, 0, 0, 0) if Syscalls.known?
      rescue SystemCallError
        nil
      end

      def self.pids = Fence::ProcTables.descendants(Process.pid)

      # One may start another while it is being killed, so this goes on until none is left.
      def self.kill_all
        deadline = now + PATIENCE_SECONDS
        while (left = pids).any? && now < deadline
          left.each { |pid| kill(pid) }
          sleep(NAP_SECONDS)
        end
      end

      def self.kill(pid)
        Process.kill(:KILL, pid)
      rescue Errno::ESRCH, Errno::EPERM
        nil
      end

      def self.now = Process.clock_gettime(Process::CLOCK_MONOTONIC)
      private_class_method :kill, :now
    end
  end
end
