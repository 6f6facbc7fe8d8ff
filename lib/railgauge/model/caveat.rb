# frozen_string_literal: true

module Railgauge
  # A doubt about a result, stored as data and shown in every report.
  class Caveat < Value
    # The code of the one that opens a report.
    CHANGE_NOT_RUN = "change_not_run" #: String

    defaults workload: nil, variant: nil, undermines: false, clause: nil

    attr_reader :code #: String
    attr_reader :message #: String
    attr_reader :workload #: String?
    # Nil if it holds for every variant. One about a baseline holds for all that are compared with it.
    attr_reader :variant #: String?
    # Whether the primary metric cannot be trusted, which makes the overall verdict inconclusive.
    attr_reader :undermines #: bool
    # What the report's first sentence says of it, if that could change the reader's decision.
    # It follows "but" or "because", as in "98% of its timed requests were repeats".
    attr_reader :clause #: String?
  end
end
