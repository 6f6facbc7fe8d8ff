# frozen_string_literal: true

module Railgauge
  module Datastores
    # All that a copy of a database holds, in a file.
    class Dump < Value
      attr_reader :file #: String
      attr_reader :digest #: String
      # Whether the copy has been written to or analysed since it was made, which may not show in the file.
      attr_reader :worn #: bool
    end
  end
end
