# frozen_string_literal: true

module Railgauge
  module Importers
    module Csv
      # The text of one cell, and its row's line.
      class Cell < Value
        attr_reader :text #: String
        attr_reader :line #: Integer

        # For an error.
        #: () -> String
        def quoted = Config::Wording.quote(text)
      end
    end
  end
end
