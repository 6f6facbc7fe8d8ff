# frozen_string_literal: true

module Railgauge
  module Traffic
    # The first words of a body, fit for a terminal and a saved report.
    module Excerpt
      LENGTH = 300 #: Integer
      SCANNED_LENGTH = 256 * 1024 #: Integer
      UNSEEN = %r{<!--.*?(?:-->|\z)|<(script|style|textarea|svg)\b.*?(?:</\1\s*>|\z)}mi #: Regexp
      TAG = %r{<[a-z/!?](?>[^>"']+|"[^"]*"|'[^']*'|["'])*+(?:>|\z)}i #: Regexp
      # Long runs like this are keys and tokens, also ones that the client never held.
      OPAQUE = %r{(?=[\w+/=%-]{0,64}\d)[\w+/=%-]{32,}} #: Regexp
      NAMED_SECRET = /("[\w-]*(?:token|csrf|secret|password|key)[\w-]*"\s*:\s*)"(?:[^"\\]|\\.)*"/i #: Regexp
      HIDDEN = "[hidden]" #: String

      #: (String, secrets: Array[String]) -> String?
      def self.of(body, secrets:)
        text = Markup.unescape(body[0, SCANNED_LENGTH].to_s.gsub(UNSEEN, " ").gsub(TAG, " "))
        text = hide(squeeze(text), secrets).gsub(NAMED_SECRET, "\\1#{HIDDEN}").gsub(OPAQUE, HIDDEN)
        return if text.empty?

        (text.length > LENGTH) ? "#{text[0, LENGTH]}..." : text
      end

      #: (String) -> String
      def self.squeeze(text) = text.gsub(/[\p{Cc}\p{Cf}[:space:]]+/, " ").strip

      # A short value is hidden only as a whole word, or an id of 1 would blot out every 1.
      #: (String, Array[String]) -> String
      def self.hide(text, secrets)
        spellings = secrets.map { |secret| secret.dup.force_encoding(Encoding::UTF_8).scrub }
          .flat_map { |secret| [squeeze(secret), secret.dump[1..-2].to_s] }.reject(&:empty?).uniq
        patterns = spellings.sort_by { |secret| -secret.length }.map do |secret|
          (secret.length < 6) ? /(?<!\w)#{Regexp.escape(secret)}(?!\w)/ : secret
        end
        text.gsub(Regexp.union(patterns), HIDDEN)
      end
      private_class_method :squeeze, :hide
    end
  end
end
