# frozen_string_literal: true

module Railgauge
  # The machine that measured, as far as it tells.
  class HostDescription < Reading
    defaults name: nil, cpu: nil, architecture: nil, cores: nil, kernel: nil, memory_bytes: nil, load_average: nil

    # Where a run is spread over hosts, the name under which this one's rounds are stored.
    attr_reader :name #: String?
    attr_reader :cpu #: String?
    attr_reader :architecture #: String?
    attr_reader :cores #: Integer?
    attr_reader :kernel #: String?
    attr_reader :memory_bytes #: Integer?
    attr_reader :load_average #: Float?
  end
end
