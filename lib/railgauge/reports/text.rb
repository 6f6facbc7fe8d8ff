# frozen_string_literal: true

module Railgauge
  module Reports
    # Makes text from users and their apps fit for a terminal.
    module Text
      WIDTH = 100 #: Integer
      # Control characters, line separators, and the marks that reverse the direction of what follows.
      UNSAFE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/ #: Regexp

      # Bytes from a log or a socket come labelled as binary or ASCII, but are nearly always UTF-8.
      #: (String) -> String
      def self.utf8(text)
        unlabelled = [Encoding::BINARY, Encoding::US_ASCII].include?(text.encoding)
        (unlabelled ? text.dup.force_encoding(Encoding::UTF_8) : text).encode(Encoding::UTF_8, invalid: :replace, undef: :replace).scrub
      end

      # One line in which anything unsafe is spelt out.
      #: (String) -> String
      def self.safe(text) = utf8(text).gsub(/[\t\r\n]+/, " ").gsub(UNSAFE) { |character| character.dump.delete('"') }

      # Safe lines of at most WIDTH characters. A longer word, such as a path, stays whole so that it can be copied.
      #: (String, ?first: String, ?rest: String) -> Array[String]
      def self.wrap(text, first: "", rest: "  ")
        safe(text).split.each_with_object([]) do |word, lines|
          if lines.empty? || lines.last.size + word.size >= WIDTH
            lines << "#{lines.empty? ? first : rest}#{word}"
          else
            lines[-1] = "#{lines.last} #{word}"
          end
        end
      end
    end
  end
end
