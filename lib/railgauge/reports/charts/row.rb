# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # One mark of a chart. To keep the page small it is written as a list, in the order of its fields.
      # page/report_charts.js relies on that order.
      class Row < Value
        #: () -> Array[String | Integer | Float | nil]
        def cells = to_h.values
      end
    end
  end
end
