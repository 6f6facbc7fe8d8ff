# frozen_string_literal: true

module Railgauge
  module System
    # Gives bytes from outside the label of UTF-8, whatever the locale is.
    module Utf8
      # For paths and arguments, whose bytes must never change.
      #: (String) -> String
      def self.labelled(bytes) = bytes.dup.force_encoding(Encoding::UTF_8)

      # For logs and replies, which are only read. Bytes that are not UTF-8 become U+FFFD.
      #: (String) -> String
      def self.scrubbed(bytes) = labelled(bytes).scrub
    end
  end
end
