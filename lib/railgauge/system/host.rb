# frozen_string_literal: true

require "etc"

module Railgauge
  module System
    # Describes this machine from its own files alone.
    module Host
      #: () -> HostDescription
      def self.description
        uname = Etc.uname
        HostDescription.from_stored({
          "cpu" => Procfs.read("cpuinfo")&.[](/^model name\s*:\s*(.+)/, 1)&.force_encoding("UTF-8")&.scrub,
          "architecture" => uname[:machine], "cores" => Etc.nprocessors, "kernel" => "#{uname[:sysname]} #{uname[:release]}",
          "memory_bytes" => Procfs.bytes("meminfo", "MemTotal"), "load_average" => load_average
        })
      end

      #: () -> Float?
      def self.load_average = Procfs.read("loadavg")&.to_f

      #: () -> Integer?
      def self.available_memory_bytes = Procfs.bytes("meminfo", "MemAvailable")
    end
  end
end
