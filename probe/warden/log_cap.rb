# frozen_string_literal: true

module RailgaugeProbe
  module Warden
    # Keeps a program's logs from filling the disk. A long trial may log much, so a full log loses its beginning.
    # A program that fills one again at once is printing without end, and is stopped.
    class LogCap
      INTERVAL_SECONDS = 0.25
      MOST_BYTES = 64 * 1024 * 1024
      KEPT_BYTES = 256 * 1024
      FLOOD_SECONDS = 3.0

      # Each path is a log, or a folder of them.
      def initialize(paths)
        @paths = paths
        @trimmed_at = {}
      end

      def check
        logs.select { |log| full?(log) }.each do |log|
          now = Process.clock_gettime(Process::CLOCK_MONOTONIC)
          stop_program if now - @trimmed_at.fetch(log, -FLOOD_SECONDS) < FLOOD_SECONDS
          trim(log)
          @trimmed_at[log] = now
        end
      rescue Errno::ENOENT
        # The program has rotated it.
        nil
      end

      private

      def logs
        @paths.flat_map do |path|
          File.directory?(path) ? Dir.children(path).map { |name| File.join(path.b, name.b) } : path
        end
      end

      # A link could lead to a file of the user's.
      def full?(log)
        stat = File.lstat(log)
        stat.file? && stat.size > MOST_BYTES && Fence::WriteRules.within?(File.realpath(log).b, own_folder)
      end

      def own_folder = RailgaugeProbe.setting("slot").b

      def trim(log) = File.binwrite(log, File.binread(log, KEPT_BYTES, File.size(log) - KEPT_BYTES))

      def stop_program
        Record.announce("flooded")
        Descendants.kill_all
      end
    end
  end
end
