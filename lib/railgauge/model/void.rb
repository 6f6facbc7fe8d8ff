# frozen_string_literal: true

module Railgauge
  # An attempt at a round that was thrown away because the work was wrong, never because it was slow.
  class Void < Value
    attr_reader :workload #: String
    attr_reader :number #: Integer
    attr_reader :variant #: String?
    attr_reader :cause #: String
  end
end
