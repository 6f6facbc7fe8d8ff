# frozen_string_literal: true

module Railgauge
  module System
    module Masking
      # The ways in which one secret may be written: plain, percent-encoded, or escaped for Ruby, JSON, SQL or HTML.
      # Encoders disagree on which characters they escape, so each character may come in any of its forms.
      class Spelling
        ENTITIES = {"&" => "&amp;", "<" => "&lt;", ">" => "&gt;", '"' => "&quot;"}.freeze #: Hash[String, String]
        OTHER_FORMS = {" " => "+", "'" => "''"}.freeze #: Hash[String, String]
        NEVER_ESCAPED = /[A-Za-z0-9]+/ #: Regexp

        attr_reader :secret #: String

        # @rbs @anchor: String
        # @rbs @pattern: Regexp?

        #: (String) -> void
        def initialize(secret)
          @secret = secret
          @anchor = secret.scan(NEVER_ESCAPED).flatten.max_by { |run| run.to_s.size }.to_s
        end

        # Far quicker than the pattern, and true of every text that the pattern matches.
        #: (String) -> bool
        def possible_in?(text) = text.include?(@anchor)

        #: () -> Regexp
        def pattern = @pattern ||= Regexp.new(source)

        private

        # A password such as "light" must not blot out a part of "highlights".
        #: () -> String
        def source
          return "(?:(?<![A-Za-z])|(?<=%\\h\\h|\\\\[nt]))#{secret}(?![a-z])" if Values.word?(secret)

          secret.each_char.map { |character| character.match?(NEVER_ESCAPED) ? character : forms_of(character) }.join
        end

        #: (String) -> String
        def forms_of(character)
          as_ruby = [character.inspect, character.dump].map { |quoted| quoted[1...-1].to_s }
          literal = [*as_ruby, ENTITIES[character], OTHER_FORMS[character], "\\#{character}", character]
          escaped = literal.compact.uniq.sort_by { |form| -form.size }.map { |form| Regexp.escape(form) }
          "(?:(?i:#{numeric_forms_of(character).join("|")})|#{escaped.join("|")})"
        end

        # A URL within a URL is encoded twice.
        #: (String) -> Array[String]
        def numeric_forms_of(character)
          in_url = character.bytes.map { |byte| format("%%(?:25)?%02x", byte) }.join
          as_bytes = character.bytes.map { |byte| format("\\\\x%02x", byte) }.join
          in_json = character.encode("UTF-16BE").unpack("n*").map { |unit| format("\\\\u%04x", unit) }.join
          [in_url, as_bytes, in_json, "&\\##{character.ord};", format("&\\#x%x;", character.ord)]
        end
      end
    end
  end
end
