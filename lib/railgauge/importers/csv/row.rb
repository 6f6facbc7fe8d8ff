# frozen_string_literal: true

module Railgauge
  module Importers
    module Csv
      # The cells of one record, and the line on which it starts.
      class Row < Value
        attr_reader :texts #: Array[String]
        attr_reader :line #: Integer

        #: () -> bool
        def blank? = texts.all?(&:empty?)

        #: () -> bool
        def comment? = text_at(0).start_with?("# ")

        # Empty beyond the row's end.
        #: (Integer) -> String
        def text_at(index) = texts.fetch(index, "")
      end
    end
  end
end
