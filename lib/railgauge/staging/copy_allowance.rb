# frozen_string_literal: true

require "find"

module Railgauge
  module Staging
    # Says which files and folders are still worth copying, of a place that may be of any size.
    class CopyAllowance
      # @rbs @files_left: Integer
      # @rbs @bytes_left: Integer

      #: (files: Integer, bytes: Integer) -> void
      def initialize(files:, bytes:)
        @files_left = files
        @bytes_left = bytes
      end

      # Whether all of it fits in what is left, which it then uses up. It looks at no more files than would fit.
      #: (String) -> bool
      def take?(path)
        files = 0
        bytes = 0
        Find.find(path, ignore_error: false) do |entry|
          Find.prune if System::Scratch.folder?(entry)
          stat = File.lstat(entry)
          files += 1
          bytes += stat.size
          return false if files > @files_left || bytes > @bytes_left || !copyable?(stat)
        end
        @files_left -= files
        @bytes_left -= bytes
        true
      rescue SystemCallError
        false
      end

      private

      #: (File::Stat) -> bool
      def copyable?(stat) = stat.symlink? || ((stat.file? || stat.directory?) && stat.readable?)
    end
  end
end
