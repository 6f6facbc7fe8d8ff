# frozen_string_literal: true

module Railgauge
  module Outside
    # A reply, and the calls that get it.
    class Answer < Value
      attr_reader :pattern #: Pattern
      attr_reader :reply #: Reply
    end
  end
end
