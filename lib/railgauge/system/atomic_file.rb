# frozen_string_literal: true

require "fileutils"

module Railgauge
  module System
    # Writes a file so that it is whole or absent, whenever the process, the disk or the machine gives out.
    module AtomicFile
      #: (String, String, ?sync: bool) -> void
      def self.write(path, content, sync: true) = self.open(path, sync:) { |file| file.write(content) }

      #: (String, ?sync: bool) { (File) -> void } -> void
      def self.open(path, sync: true)
        FileUtils.mkdir_p(File.dirname(path))
        partial = File.join(File.dirname(path), ".#{File.basename(path)}.partial")
        File.open(partial, "wb") do |file|
          yield file
          file.fsync if sync
        end
        File.rename(partial, path)
      ensure
        FileUtils.rm_f(partial) if partial
      end
    end
  end
end
