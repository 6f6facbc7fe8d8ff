# frozen_string_literal: true

module Railgauge
  module System
    # The system's own words for a failed call, without the name of the C function and the path that Ruby adds.
    module Reason
      #: (Exception) -> String
      def self.of(error) = Utf8.scrubbed(error.message).sub(/ (@|-) .*/m, "")
    end
  end
end
