# frozen_string_literal: true

module Railgauge
  module System
    module Masking
      # Finds the secrets that are written into Ruby code or a template.
      module Code
        LITERAL = /
          (?<load> \b(?:require|require_relative|load)[ (]+ )? (?<!\\)
          (?: "(?<text>(?:[^"\\\n]|\\.)*+)" | '(?<text>(?:[^'\\\n]|\\.)*+)'
            | %[qQ]?[({\[](?<text>[^(){}\[\]\n]*+)[)}\]] )
        /x #: Regexp
        # That of a constant or a variable.
        NAME = /\A[A-Z][A-Za-z_:]*\z/ #: Regexp

        # Those under a secret's name, and the strings that look like keys.
        #: (String) -> Array[String]
        def self.secrets_in(code) = Shapes.values_in(code) | keys_in(code)

        #: (String) -> Array[String]
        def self.keys_in(code) = literals_in(code).select { |text| Values.key?(text) }

        # Every string that is not plainly harmless.
        #: (String) -> Array[String]
        def self.suspects_in(code)
          secrets_in(code) | literals_in(code).select { |text| Values.suspect?(text) && !text.match?(NAME) }
        end

        # But for the files that it loads.
        #: (String) -> Array[String]
        def self.literals_in(code)
          texts = [] #: Array[String]
          Utf8.scrubbed(code).scan(LITERAL) { texts << Regexp.last_match(:text).to_s unless Regexp.last_match(:load) }
          texts
        end
        private_class_method :literals_in
      end
    end
  end
end
