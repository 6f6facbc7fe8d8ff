# frozen_string_literal: true

module Railgauge
  module System
    # A process with all that it has started, as found at one moment.
    class ProcessTree
      SIZES = {"pss" => /^Pss: +(\d+)/, "rss" => /^Rss: +(\d+)/, "private" => /^Private_(?:Clean|Dirty): +(\d+)/}.freeze #: Hash[String, Regexp]

      attr_reader :pids #: Array[Integer]

      # @rbs @clocks: Hash[Integer, Integer]

      # An orphan loses its parent but keeps its group, and a daemon does the reverse, so both are followed.
      #: (Integer, group: Integer) -> void
      def initialize(root, group:)
        table = Procfs.children("").grep(/\A\d+\z/).to_h { |entry| [entry.to_i, Procfs.stat(entry)] }
        @pids = [root] | table.select { |pid, stat| stat[2].to_i == group && pid != group }.keys
        @pids.each { |parent| @pids.concat(table.select { |_, stat| stat[1].to_i == parent }.keys - @pids) }
        @clocks = {}
      end

      # CPU time of all threads, to the nanosecond. A process that has ended keeps its last reading.
      #: () -> Float?
      def cpu_seconds
        return unless Procfs.available?

        pids.each do |pid|
          # Linux's id for another process's CPU clock, as clock_getcpuclockid(3) makes it.
          @clocks[pid] = Process.clock_gettime((~pid << 3) | 2, :nanosecond)
        rescue Errno::EINVAL
          next
        end
        @clocks.values.sum / 1e9
      end

      # CPU time of children that have ended and been waited for, such as a command that a request ran.
      #: () -> Float
      def reaped_cpu_seconds = pids.sum { |pid| Procfs.stat(pid.to_s).values_at(13, 14).sum(&:to_i) } / 100.0

      # The page faults of those children, which even the shortest has.
      #: () -> Integer
      def reaped_faults = pids.sum { |pid| Procfs.stat(pid.to_s)[8].to_i }

      # Whether any thread is on a core or waiting for one.
      #: () -> bool
      def running?
        pids.any? do |pid|
          Procfs.children("#{pid}/task").any? { |thread| Procfs.read("#{pid}/task/#{thread}/stat")&.include?(") R ") }
        end
      end

      # Quick enough to ask many times a second: all that is resident now, or the most that one process ever held if that is more.
      #: () -> Integer
      def resident_bytes = [total("status", "VmRSS"), *pids.map { |pid| Procfs.bytes("#{pid}/status", "VmHWM") }].compact.max.to_i

      # Slow (milliseconds), so keep it out of timed spans.
      #: () -> Hash[String, Integer]
      def memory_bytes
        {"pss" => total("smaps_rollup", "Pss"), "rss" => total("status", "VmRSS"), "peak_rss" => total("status", "VmHWM")}.compact
      end

      # By process: "pss", "rss" and "private". As slow as `memory_bytes`.
      #: () -> Hash[Integer, Hash[String, Integer]]
      def sizes
        rollups = pids.to_h { |pid| [pid, Procfs.read("#{pid}/smaps_rollup").to_s] }.select { |_, text| text.include?("Pss:") }
        rollups.transform_values { |text| SIZES.transform_values { |line| text.scan(line).flatten.sum(&:to_i) * 1024 } }
      end

      private

      #: (String, String) -> Integer?
      def total(file, field)
        sizes = pids.filter_map { |pid| Procfs.bytes("#{pid}/#{file}", field) }
        sizes.sum unless sizes.empty?
      end
    end
  end
end
