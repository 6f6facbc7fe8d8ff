# frozen_string_literal: true

module Railgauge
  # What keeps alive some of the memory that a program gains.
  class Holder < Value
    # From a constant, a global or a thread, such as "Audit.@hooks".
    attr_reader :path #: String
    # What it gains for each action.
    attr_reader :bytes #: Float
    attr_reader :objects #: Float
  end
end
