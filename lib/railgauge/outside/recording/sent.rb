# frozen_string_literal: true

module Railgauge
  module Outside
    module Recording
      # A call for the real service, with its reply or why it has none. Both still hold their secrets.
      class Sent < Value
        defaults reply: nil, problem: nil

        attr_reader :call #: Call
        attr_reader :reply #: Reply?
        attr_reader :problem #: String?
      end
    end
  end
end
