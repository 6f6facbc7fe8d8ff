# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # The reports of one call of `Benchmark.ips`.
    class IpsBlock < Reading
      # Each is unique in its script.
      attr_reader :labels #: Array[String]
      # The labels as the script has them.
      attr_reader :titles #: Array[String]
      # Whether a report runs its own loop, so that its iterations have no value to compare.
      attr_reader :own_loop #: bool
    end
  end
end
