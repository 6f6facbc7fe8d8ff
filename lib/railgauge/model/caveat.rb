# frozen_string_literal: true

module Railgauge
  # A doubt about a result, stored as data and shown in every report.
  class Caveat < Value
    # The code of the one that opens a report.
    CHANGE_NOT_RUN = "change_not_run" #: String

    defaults workload: nil, variant: nil

    attr_reader :code #: String
    attr_reader :message #: String
    attr_reader :workload #: String?
    attr_reader :variant #: String?
  end
end
