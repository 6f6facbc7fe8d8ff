# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # A variant's bar in one group of bars.
      class Bar < Row
        attr_reader :variant #: String
        attr_reader :label #: String
        attr_reader :y #: Float
      end
    end
  end
end
