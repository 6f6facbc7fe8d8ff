# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # A change with its interval, in percent.
      class Interval < Row
        attr_reader :label #: String
        attr_reader :variant #: String
        attr_reader :change #: Float
        attr_reader :low #: Float?
        attr_reader :high #: Float?
        attr_reader :verdict #: String
        # The same figures as the tables have them.
        attr_reader :text #: String
      end
    end
  end
end
