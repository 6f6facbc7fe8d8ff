# frozen_string_literal: true

module Railgauge
  module Checks
    # A setting that did not take effect.
    class Mismatch < Value
      # The variant's key, as the user wrote it.
      attr_reader :key #: String
      # What follows "variant NAME" in a message.
      attr_reader :problem #: String
    end
  end
end
