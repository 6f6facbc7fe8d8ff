# frozen_string_literal: true

require "htmlentities"

module Railgauge
  module Traffic
    module Html
      # Decodes character references: numbers, and the names of XHTML 1.0, of which CGI knows only five.
      module Entities
        CODER = HTMLEntities.new #: HTMLEntities
        # Without its semicolon it is text, as in `?a=1&copy=2`.
        REFERENCE = /&#?\w+;/ #: Regexp

        # The text must be UTF-8.
        #: (String) -> String
        def self.decode(text)
          return text unless text.include?("&")

          text.gsub(REFERENCE) { |reference| character_for(reference) }
        end

        # A number that is no character, such as `&#xD800;`, is U+FFFD in a browser too.
        #: (String) -> String
        def self.character_for(reference)
          CODER.decode(reference)
        rescue RangeError
          "\uFFFD"
        end
        private_class_method :character_for
      end
    end
  end
end
