# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # One mark of a chart. To keep the page small it is written as a list, whose order page/report.js relies on.
      class Row < Value
        #: () -> Array[String | Integer | Float | nil]
        def cells = to_h.values
      end
    end
  end
end
