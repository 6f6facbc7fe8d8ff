# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # A point on one of a variant's curves.
      class Point < Row
        defaults part: nil

        attr_reader :variant #: String
        attr_reader :x #: Float | Integer
        attr_reader :y #: Float | Integer
        # Which curve, where a variant has several.
        attr_reader :part #: String?

        # @rbs override
        def cells = super.compact
      end
    end
  end
end
