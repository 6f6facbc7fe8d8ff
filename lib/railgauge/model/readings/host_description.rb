# frozen_string_literal: true

module Railgauge
  # The machine that measured, as far as it tells.
  class HostDescription < Reading
    defaults name: nil, cpu: nil, architecture: nil, cores: nil, kernel: nil, memory_bytes: nil, load_average: nil
    defaults machine_cores: nil, cpu_quota: nil, memory_limit_bytes: nil, libc: nil, mitigations: nil

    # Where a run is spread over hosts, the name under which this one's rounds are stored.
    attr_reader :name #: String?
    attr_reader :cpu #: String?
    attr_reader :architecture #: String?
    # Those that Railgauge could keep busy.
    attr_reader :cores #: Integer?
    # Only where the machine has more than those.
    attr_reader :machine_cores #: Integer?
    # The container's, in cores.
    attr_reader :cpu_quota #: Float?
    attr_reader :kernel #: String?
    # Such as "glibc 2.36".
    attr_reader :libc #: String?
    # By each flaw that the CPU has, what the kernel does about it.
    attr_reader :mitigations #: Hash[String, String]?
    attr_reader :memory_bytes #: Integer?
    attr_reader :memory_limit_bytes #: Integer?
    attr_reader :load_average #: Float?
  end
end
