# frozen_string_literal: true

module Railgauge
  module Analysis
    module Verdicts
      # A figure that must not get much worse, whatever the primary metric says.
      class Guard < Value
        WIDE_MARGIN = 0.2 #: Float

        defaults action: nil, least_difference: 0.0

        attr_reader :metric #: Metric
        # Nil for the whole mix.
        attr_reader :action #: String?
        attr_reader :margin #: Float
        # In the metric's unit. A smaller loss does not count, however large its ratio.
        attr_reader :least_difference #: Float

        #: () -> bool
        def of_jobs? = Guards::OF_JOBS.include?(metric.name)

        # Such as "p99" or "time of checkout".
        #: () -> String
        def to_s = action ? "#{metric.name} of #{action}" : metric.name
      end
    end
  end
end
