# frozen_string_literal: true

module Railgauge
  module System
    module Masking
      # Which names stand for a secret: those of variables, fields, headers and keys alike.
      module Names
        SECRET = /
          key|secret|token|pass|pwd|credential|auth|private|dsn|cookie|salt|pepper|signature|webhook|licen[sc]e|
          jwt|[cx]srf|session[_-]?id|card[_-]?number|(?<![a-z])(?:t?otp|cv[cv]|pin)(?![a-z])|
          \ABUNDLE_(?!(?:BUILD|MIRROR|LOCAL|GEM|PATH)__)\w+__
        /ix #: Regexp
        # Words that only happen to hold one of those.
        ORDINARY = /
          author(?!i[sz])|key(?:word|board|note)|(?:mon|tur|hoc|don)key|
          (?:sort|cache|foreign|project|translation)[_-]?key|
          pass(?:enger|age|ive|ed|ing|es)|(?:com|by|boarding[_-]?)pass(?!w)|(?-i:\A(?:OLD)?PWD\z)
        /ix #: Regexp
        PASSWORD = /pass(?:word|wd|phrase|code)?(?![a-z])|pwd/i #: Regexp
        # An error must be able to say which host or file it is about.
        PLACE = /
          (?<![a-z])(?:host|hostname|address|domain|port|path|dir|file|env|name|zone|region|level|version)\z
        /ix #: Regexp

        #: (String) -> bool
        def self.secret?(name) = telling_part(name).match?(SECRET)

        # A `password_reset_token` is none.
        #: (String) -> bool
        def self.password?(name)
          text = telling_part(name)
          text.match?(PASSWORD) && !text.match?(/token|secret|key/i)
        end

        #: (String) -> bool
        def self.place?(name) = Utf8.scrubbed(name).match?(PLACE)

        #: (String) -> String
        def self.telling_part(name) = Utf8.scrubbed(name).gsub(ORDINARY, " ")
        private_class_method :telling_part
      end
    end
  end
end
