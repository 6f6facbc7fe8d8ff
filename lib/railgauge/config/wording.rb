# frozen_string_literal: true

require "did_you_mean"

module Railgauge
  module Config
    # The phrases that errors about input share.
    module Wording
      QUOTE_LENGTH = 80 #: Integer
      MAX_MISSPELT_LENGTH = 255 #: Integer
      UNPRINTABLE = /[\p{C}\p{Z}&&[^ ]]/ #: Regexp

      # Stops at `=` or `:`, because a misplaced `TOKEN=secret` may turn up as any key or value.
      #: (String) -> String
      def self.quote(text)
        beginning = text.scrub[0, QUOTE_LENGTH].to_s
        shown = beginning[/\A[^=:]*[=:]?/].to_s
        visible = shown.gsub(UNPRINTABLE) { |character| character.dump[1..-2].to_s }
        ellipsis = "..." if shown.size < text.size
        "`#{visible}#{ellipsis}`"
      end

      # The known word that this one may be a misspelling of.
      #: (String, Array[String]) -> String?
      def self.nearest(word, known)
        return if word.size > MAX_MISSPELT_LENGTH

        same_letters = known.find { |name| name.casecmp?(word) }
        same_letters || DidYouMean::SpellChecker.new(dictionary: known).correct(word).first
      end

      #: (String, Array[String]) -> String?
      def self.suggestion(word, known)
        meant = nearest(word, known)
        "did you mean `#{meant}`?" if meant
      end

      #: (String, Array[String]) -> String
      def self.choices(word, known) = suggestion(word, known) || "choose from #{known.join(", ")}"
    end
  end
end
