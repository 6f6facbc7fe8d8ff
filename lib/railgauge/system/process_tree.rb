# frozen_string_literal: true

module Railgauge
  module System
    # A process with all that it has started, as found at one moment.
    class ProcessTree
      attr_reader :pids #: Array[Integer]
      # Of the group. It is Railgauge's own process, and no part of the tree.
      attr_reader :leader #: Integer

      # @rbs @platform: Platforms::Portable
      # @rbs @cpu_nanoseconds: Hash[Integer, Integer]

      #: (Integer, group: Integer, ?also: Array[Integer]) -> void
      def initialize(root, group:, also: [])
        @platform = Platform.current
        @pids = find_members([root, *also], group)
        @leader = group
        @cpu_nanoseconds = {}
      end

      # CPU time of all threads, to the nanosecond. A process that has ended keeps its last reading.
      #: () -> Float?
      def cpu_seconds
        return unless @platform.sees_processes?

        pids.each do |pid|
          reading = @platform.cpu_nanoseconds(pid)
          @cpu_nanoseconds[pid] = reading if reading
        end
        @cpu_nanoseconds.values.sum / 1e9
      end

      # CPU time of children that have ended and been waited for, such as a command that a request ran.
      #: () -> Float
      def reaped_cpu_seconds = pids.sum(0.0) { |pid| @platform.reaped_cpu_seconds(pid) }

      # The page faults of those children, which even the shortest has.
      #: () -> Integer
      def reaped_faults = pids.sum { |pid| @platform.reaped_faults(pid) }

      # Whether any thread is on a core or waiting for one.
      #: () -> bool
      def running? = pids.any? { |pid| @platform.running?(pid) }

      # All that is resident now, or the most that one process ever held if that is more. It is quick enough to ask many
      # times a second.
      #: () -> Integer
      def resident_bytes
        resident_now = pids.sum { |pid| @platform.resident_bytes(pid).to_i }
        peaks = pids.filter_map { |pid| @platform.peak_resident_bytes(pid) }
        [resident_now, *peaks].max.to_i
      end

      # The RSS of all its processes but the largest.
      #: () -> Integer
      def bytes_beside_largest
        sizes = pids.filter_map { |pid| @platform.resident_bytes(pid) }
        sizes.sum - sizes.max.to_i
      end

      # Totals by the name of their metric, without those that could not be read. It takes milliseconds, so keep it out
      # of timed spans.
      #: () -> Hash[String, Integer]
      def memory_bytes
        totals = {
          "pss" => total { |pid| @platform.memory(pid)&.pss },
          "rss" => total { |pid| @platform.resident_bytes(pid) },
          "peak_rss" => total { |pid| @platform.peak_resident_bytes(pid) }
        }
        totals.compact
      end

      # By pid, for the processes that still run. It is as slow as `memory_bytes`.
      #: () -> Hash[Integer, ProcessMemory]
      def sizes = pids.to_h { |pid| [pid, @platform.memory(pid)] }.compact

      private

      # An orphan loses its parent but keeps its group, and a daemon does the reverse, so both are followed. The group's
      # leader is no part of the program, but may have adopted some of it.
      #: (Array[Integer], Integer) -> Array[Integer]
      def find_members(roots, group)
        processes = @platform.processes
        led = processes.select { |process| process.group == group || process.parent_pid == group }
        members = roots | (led.map(&:pid) - [group])
        # The loop also comes to the members that it appends.
        members.each do |member|
          children = processes.select { |process| process.parent_pid == member }
          members.concat(children.map(&:pid) - members)
        end
        members
      end

      #: () { (Integer) -> Integer? } -> Integer?
      def total(&reading)
        readings = pids.filter_map(&reading)
        readings.sum unless readings.empty?
      end
    end
  end
end
