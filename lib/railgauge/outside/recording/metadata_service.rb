# frozen_string_literal: true

module Railgauge
  module Outside
    module Recording
      # Where a cloud hands a machine its own keys. SDKs ask there unbidden, and `record` must not fetch those for them.
      module MetadataService
        HOST = /
          \A (?: 169\.254\.\d+\.\d+ | 100\.100\.100\.200 | \[?fd00:ec2::\h+\]? | metadata(?:\.google\.internal)?\.? ) \z
        /xi #: Regexp

        #: (String) -> bool
        def self.at?(host) = host.match?(HOST)
      end
    end
  end
end
