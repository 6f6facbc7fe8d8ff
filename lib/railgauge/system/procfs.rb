# frozen_string_literal: true

module Railgauge
  module System
    # Reads Linux's /proc, where any file may be missing: the process has ended, or this is another system.
    module Procfs
      # Those that have no other source.
      METRICS = %w[pss rss peak_rss private outside_heap].freeze #: Array[String]

      #: () -> bool
      def self.available? = File.exist?("/proc/self/stat")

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

      # The fields of a `stat` file from the state on. The name before them may hold spaces and brackets.
      #: (String) -> Array[String]
      def self.stat(path) = read("#{path}/stat").to_s.rpartition(") ").last.split

      # A line such as `Pss:   1234 kB`, in bytes.
      #: (String, String) -> Integer?
      def self.bytes(path, field) = read(path)&.[](/^#{field}:\s+(\d+) kB/, 1)&.then { |size| size.to_i * 1024 }
    end
  end
end
