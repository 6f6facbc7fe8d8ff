# frozen_string_literal: true

module Railgauge
  module Traffic
    # The first words of a body without its secrets, fit for a terminal and a saved report.
    module Excerpt
      LENGTH = 300 #: Integer
      SCANNED_LENGTH = 256 * 1024 #: Integer
      SPACES_AND_CONTROLS = /[\p{Cc}\p{Cf}[:space:]]+/ #: Regexp
      # Long runs like this are keys and tokens, also ones that the client never held.
      OPAQUE = %r{(?=[\w+/=%-]{0,64}\d)[\w+/=%-]{32,}} #: Regexp
      SHORT_SECRET_LENGTH = 5 #: Integer
      HIDDEN = "[hidden]" #: String

      #: (String, secrets: Array[String]) -> String?
      def self.of(body, secrets:)
        start = body[0, SCANNED_LENGTH].to_s
        text = hide_secrets(squeeze(Html::VisibleText.of(start)), secrets)
        return if text.empty?

        (text.length > LENGTH) ? "#{text[0, LENGTH]}..." : text
      end

      #: (String) -> String
      def self.squeeze(text) = text.gsub(SPACES_AND_CONTROLS, " ").strip

      # The longest come first, since one secret may be part of another.
      #: (String, Array[String]) -> String
      def self.hide_secrets(text, secrets)
        spellings = secrets.flat_map { |secret| spellings_of(secret) }.reject(&:empty?).uniq
        longest_first = spellings.sort_by { |spelling| -spelling.length }
        known_secret = Regexp.union(longest_first.map { |spelling| pattern_for(spelling) })

        without_named = System::Masking::Shapes.replace(text.gsub(known_secret, HIDDEN)) { HIDDEN }
        System::Masking::Known.scrub(without_named).gsub(OPAQUE, HIDDEN)
      end

      # As it reads if the app escaped it for HTML, did not escape it, or inspected it.
      #: (String) -> Array[String]
      def self.spellings_of(secret)
        text = System::Utf8.scrubbed(secret)
        inspected = text.dump.delete_prefix('"').delete_suffix('"')
        [squeeze(text), squeeze(Html::Entities.decode(text)), inspected]
      end

      # A short value is hidden only as a whole word, or an id of 1 would blot out every 1.
      #: (String) -> (String | Regexp)
      def self.pattern_for(spelling)
        return spelling if spelling.length > SHORT_SECRET_LENGTH

        /(?<!\w)#{Regexp.escape(spelling)}(?!\w)/
      end
      private_class_method :squeeze, :hide_secrets, :spellings_of, :pattern_for
    end
  end
end
