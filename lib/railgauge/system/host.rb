# frozen_string_literal: true

require "etc"

module Railgauge
  module System
    # Describes this machine, without asking any other.
    module Host
      # What a C++ compiler may take over a gem's largest file.
      COMPILE_JOB_BYTES = 512 * 1024 * 1024 #: Integer

      #: () -> HostDescription
      def self.description
        uname = Etc.uname
        platform = Platform.current
        HostDescription.new(
          cpu: platform.cpu_model,
          architecture: uname[:machine],
          cores: core_count,
          machine_cores: (platform.machine_core_count if platform.machine_core_count > core_count),
          cpu_quota: platform.cpu_quota&.cores,
          kernel: "#{uname[:sysname]} #{uname[:release]}",
          libc:,
          mitigations: platform.mitigations,
          memory_bytes: platform.total_memory_bytes,
          memory_limit_bytes: platform.memory_limit_bytes,
          load_average:
        )
      end

      # Such as "glibc 2.36". Other C libraries do not tell.
      #: () -> String?
      def self.libc
        Etc.confstr(Etc.const_get(:CS_GNU_LIBC_VERSION)) if Etc.const_defined?(:CS_GNU_LIBC_VERSION)
      end

      # Those that Railgauge's processes can keep busy, within the container's cpuset and quota.
      #: () -> Integer
      def self.core_count = Platform.current.usable_core_count

      # One for each core, as far as the memory holds them.
      #: () -> Integer
      def self.compile_job_count = (available_memory_bytes&.div(COMPILE_JOB_BYTES) || core_count).clamp(1, core_count)

      #: () -> Float?
      def self.load_average = Platform.current.load_average

      #: () -> Integer?
      def self.available_memory_bytes = Platform.current.available_memory_bytes
    end
  end
end
