# frozen_string_literal: true

module Railgauge
  module System
    # Tells whether the kernel has killed a process for want of memory since the watch began. The victim itself shows
    # only a SIGKILL.
    class OomWatch
      MEGABYTE = 1024 * 1024 #: Integer

      # @rbs @kills_before: Integer

      #: () -> void
      def initialize
        @kills_before = Platform.current.oom_kill_count
      end

      # Nil if it has killed none.
      #: () -> String?
      def cause
        return unless Platform.current.oom_kill_count > @kills_before

        limit = Platform.current.memory_limit_bytes
        return "the machine ran out of memory, and the kernel's OOM killer ended a process" unless limit

        "the kernel's OOM killer ended a process at the container's memory limit of #{limit / MEGABYTE} MB"
      end
    end
  end
end
