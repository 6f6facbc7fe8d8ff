# frozen_string_literal: true

module Railgauge
  # Why a workload could not be measured to its end. The others go on without it.
  class Failure < Value
    attr_reader :workload #: String
    attr_reader :cause #: String
  end
end
