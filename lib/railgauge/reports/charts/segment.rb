# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # One part of the stacked bar that a variant has under a label.
      class Segment < Row
        attr_reader :variant #: String
        attr_reader :label #: String
        attr_reader :part #: String
        attr_reader :x #: Float
      end
    end
  end
end
