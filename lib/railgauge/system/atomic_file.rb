# frozen_string_literal: true

require "fileutils"

module Railgauge
  module System
    # Writes a file so that it is whole or absent, whenever the process, the disk or the machine gives out.
    module AtomicFile
      #: (String, String, ?sync: bool) -> void
      def self.write(path, content, sync: true)
        self.open(path, sync:) { |file| file.write(content) }
      end

      # Yields a hidden file beside the path, which takes its place once the block has ended well.
      #: (String, ?sync: bool) { (File) -> void } -> void
      def self.open(path, sync: true)
        folder = File.dirname(path)
        partial = File.join(folder, ".#{File.basename(path)}.partial")
        FileUtils.mkdir_p(folder)
        begin
          File.open(partial, "wb") do |file|
            yield file
            file.fsync if sync
          end
          File.rename(partial, path)
        ensure
          FileUtils.rm_f(partial)
        end
      end
    end
  end
end
