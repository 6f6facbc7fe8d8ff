# frozen_string_literal: true

module Railgauge
  module Profiles
    # A known kind of waste, with its place in the program's own code and its measured cost for each action.
    class Finding < Value
      defaults times: nil

      attr_reader :code #: String
      attr_reader :message #: String
      attr_reader :file #: String
      attr_reader :line #: Integer
      # How often it happens in an action that has it.
      attr_reader :times #: Float?
      attr_reader :cost #: Costs::t
    end
  end
end
