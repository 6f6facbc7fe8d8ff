# frozen_string_literal: true

require "did_you_mean"

module Railgauge
  module Config
    # The phrases that errors about input share.
    module Wording
      QUOTE_LENGTH = 80 #: Integer

      # Stops at `=` or `:`, because a misplaced `TOKEN=secret` may turn up as any key or value.
      #: (String) -> String
      def self.quote(text)
        shown = text.scrub[0, QUOTE_LENGTH].to_s[/\A[^=:]*[=:]?/].to_s
        visible = shown.gsub(/[\p{C}\p{Z}&&[^ ]]/) { |character| character.dump[1..-2].to_s }
        "`#{visible}#{"..." if shown.size < text.size}`"
      end

      #: (String, Array[String]) -> String?
      def self.nearest(word, known)
        return if word.size > 255

        known.find { |name| name.casecmp?(word) } || DidYouMean::SpellChecker.new(dictionary: known).correct(word).first
      end

      #: (String, Array[String]) -> String?
      def self.suggestion(word, known) = nearest(word, known)&.then { |name| "did you mean `#{name}`?" }

      #: (String, Array[String]) -> String
      def self.choices(word, known) = suggestion(word, known) || "choose from #{known.join(", ")}"

      # The system's words for a failure, without Ruby's note of the C function.
      #: (SystemCallError) -> String
      def self.reason(error) = error.message.scrub.sub(/ [@-] .*/m, "").downcase
    end
  end
end
