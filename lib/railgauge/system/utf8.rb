# frozen_string_literal: true

module Railgauge
  module System
    # Gives bytes from outside the label of UTF-8, whatever the locale is.
    module Utf8
      # Makes it the encoding of paths and files in this process, so it is only for Railgauge's own programs.
      # The locale, which measured programs inherit, stays as it is.
      #: () -> void
      def self.adopt
        Encoding.default_external = Encoding::UTF_8 unless Encoding.default_external == Encoding::UTF_8
      end

      # Ruby labels variables by the locale, even after `adopt`.
      #: () -> Hash[String, String]
      def self.env = ENV.to_h { |name, value| [labelled(name), labelled(value)] }

      # For paths and arguments, whose bytes must never change.
      #: (String) -> String
      def self.labelled(bytes) = bytes.dup.force_encoding(Encoding::UTF_8)

      # For logs and replies, which are only read. Bytes that are not UTF-8 become U+FFFD.
      #: (String) -> String
      def self.scrubbed(bytes) = labelled(bytes).scrub
    end
  end
end
