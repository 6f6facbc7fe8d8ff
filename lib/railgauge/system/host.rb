# frozen_string_literal: true

require "etc"

module Railgauge
  module System
    # Describes this machine, without asking any other.
    module Host
      #: () -> HostDescription
      def self.description
        uname = Etc.uname
        HostDescription.new(
          cpu: Platform.current.cpu_model,
          architecture: uname[:machine],
          cores: Etc.nprocessors,
          kernel: "#{uname[:sysname]} #{uname[:release]}",
          memory_bytes: Platform.current.total_memory_bytes,
          load_average:
        )
      end

      #: () -> Float?
      def self.load_average = Platform.current.load_average

      #: () -> Integer?
      def self.available_memory_bytes = Platform.current.available_memory_bytes
    end
  end
end
