# frozen_string_literal: true

module Railgauge
  module System
    # Reads a file that a user hands us: UTF-8 with or without a mark, or marked UTF-16 or UTF-32.
    module TextFile
      # The block refuses a file that is too large. A file that cannot be opened raises the system's own error.
      #: (String, most_bytes: Integer) { () -> bot } -> String
      def self.read(path, most_bytes:)
        text = File.open(path, "rb:BOM|UTF-8:UTF-8") { |file| file.gets(nil, most_bytes + 1) } || ""
        yield if text.bytesize > most_bytes
        return text if text?(text)

        good_lines = text.each_line.take_while { |line| text?(line) }
        refuse(path, line: good_lines.size + 1)
      rescue EncodingError
        refuse(path, line: nil)
      end

      #: (String) -> bool
      def self.text?(text) = text.valid_encoding? && !text.include?("\0")

      # Any guess at another encoding would garble most of the others in silence.
      #: (String, line: Integer?) -> bot
      def self.refuse(path, line:)
        at = Location.new(file: path, line:)
        raise InputError.new("the file is not UTF-8 text", at:, hint: "save it as UTF-8")
      end
      private_class_method :text?, :refuse
    end
  end
end
