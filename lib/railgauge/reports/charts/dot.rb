# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # One trial's reading.
      class Dot < Row
        attr_reader :variant #: String
        attr_reader :x #: Float
      end
    end
  end
end
