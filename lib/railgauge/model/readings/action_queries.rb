# frozen_string_literal: true

module Railgauge
  # An action whose queries differ between two revisions.
  class ActionQueries < Value
    attr_reader :workload #: String
    attr_reader :variant #: String
    attr_reader :action #: String
    # All the queries of one action, with those of its jobs.
    attr_reader :baseline #: Float
    attr_reader :count #: Float
    # The largest first. Never empty.
    attr_reader :changes #: Array[QueryChange]

    #: () -> Float
    def difference = count - baseline
  end
end
