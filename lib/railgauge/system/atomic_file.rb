# frozen_string_literal: true

require "fileutils"

module Railgauge
  module System
    # Writes a file so that it is whole or absent, whenever the process, the disk or the machine gives out.
    module AtomicFile
      #: (String, String) -> void
      def self.write(path, content)
        FileUtils.mkdir_p(File.dirname(path))
        partial = File.join(File.dirname(path), ".#{File.basename(path)}.partial")
        File.open(partial, "wb") do |file|
          file.write(content)
          file.fsync
        end
        File.rename(partial, path)
      ensure
        FileUtils.rm_f(partial) if partial
      end
    end
  end
end
