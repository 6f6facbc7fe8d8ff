# frozen_string_literal: true

module Railgauge
  # One way in which a variant did other work than its baseline, for the same action.
  class Difference < Value
    KINDS = %w[status body writes jobs mail outside value].freeze #: Array[String]

    attr_reader :workload #: String
    attr_reader :variant #: String
    attr_reader :action #: String
    # One of KINDS.
    attr_reader :kind #: String
    # The few lines that differ, with secrets masked: the baseline's after "- ", and the variant's after "+ ".
    attr_reader :sample #: String
  end
end
