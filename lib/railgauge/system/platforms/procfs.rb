# frozen_string_literal: true

module Railgauge
  module System
    module Platforms
      # Reads Linux's /proc, where any file may be missing because its process has ended.
      module Procfs
        #: (String) -> String?
        def self.read(path)
          File.binread("/proc/#{path}")
        rescue SystemCallError
          nil
        end

        #: (String) -> Array[String]
        def self.children(path)
          Dir.children("/proc/#{path}")
        rescue SystemCallError
          []
        end

        #: (String) -> String?
        def self.link_target(path)
          File.readlink("/proc/#{path}")
        rescue SystemCallError
          nil
        end

        # The fields of a `stat` file from the state on. The name before them may hold spaces and brackets.
        #: (String) -> Array[String]
        def self.stat(path)
          line = read("#{path}/stat").to_s
          line.rpartition(") ").last.split
        end

        # A line such as `Pss:   1234 kB` of a file, in bytes.
        #: (String, String) -> Integer?
        def self.bytes(path, field) = bytes_in(read(path).to_s, field)

        #: (String, String) -> Integer?
        def self.bytes_in(text, field)
          kilobytes = text[/^#{field}:\s+(\d+) kB/, 1]
          kilobytes.to_i * 1024 if kilobytes
        end
      end
    end
  end
end
