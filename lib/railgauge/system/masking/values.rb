# frozen_string_literal: true

module Railgauge
  module System
    module Masking
      # Tells by its looks whether a value can be a secret, and which parts of one may turn up alone.
      module Values
        # Masking anything shorter would shred a log.
        SHORTEST = 5 #: Integer
        SHORTEST_UNNAMED = 8 #: Integer
        SHORTEST_LINE = 16 #: Integer
        # These guard nothing, and messages need them. After a secret's name they are masked all the same.
        COMMON = %w[
          admin bearer default development disabled enabled false invalid localhost mysql password postgres production
          railgauge rails redis secret token wrong {password}
        ].freeze #: Array[String]

        SWITCH = /\A(?:[01]|true|false|on|off|yes|no|nil|null|)\z/i #: Regexp
        WORD = /\A[A-Za-z][a-z]{0,11}\z/ #: Regexp
        OPAQUE = %r{\A(?=.*\d)(?=.*[A-Za-z])[\w+][\w+/.-]{15,}={0,2}\z} #: Regexp
        # A key has a long run of letters and digits, which the name of a partial or a table lacks.
        RANDOM_RUN = /(?=[A-Za-z]{0,11}\d)(?=\d{0,11}[A-Za-z])[A-Za-z\d]{12}/ #: Regexp
        SERVICE_ADDRESS = %r{\Ahttps?://[a-z\d.-]+(?::\d+)?(?:/(?:api|rest|graphql|v\d+))*/?\z} #: Regexp
        SCHEME = /\A(?<scheme>Bearer|Basic|Token) +(?:token=)?"?(?<token>[^\s"]+)/i #: Regexp

        #: (String) -> bool
        def self.switch?(value) = value.match?(SWITCH)

        #: (String) -> bool
        def self.word?(value) = value.match?(WORD)

        # Whether it could be a key, whatever its name.
        #: (String) -> bool
        def self.opaque?(value) = value.match?(OPAQUE)

        # Whether it can hardly be anything else.
        #: (String) -> bool
        def self.key?(value) = opaque?(value) && value.match?(RANDOM_RUN)

        # Whether it only says where a service is, which a message about a call must be able to.
        #: (String) -> bool
        def self.service_address?(value) = value.match?(SERVICE_ADDRESS) && !value.match?(RANDOM_RUN)

        # For a value from a place where secrets are kept, under a name that says nothing.
        #: (String) -> bool
        def self.suspect?(value) = value.size >= SHORTEST_UNNAMED && !word?(value)

        # The secret itself, and what an app may take out of it. None is too short or too common to mask.
        #: (String) -> Array[String]
        def self.parts_of(secret)
          text = Utf8.scrubbed(secret).strip
          lines = text.lines.map(&:strip).select { |line| line.size >= SHORTEST_LINE }
          parts = [text, percent_decoded(text), *lines, *credentials_in(text)].uniq
          parts.select { |part| part.size >= SHORTEST && !COMMON.include?(part.downcase) }
        end

        #: (String) -> String
        def self.percent_decoded(text) = Utf8.scrubbed(text.b.gsub(/%\h\h/) { |code| code.delete("%").hex.chr })

        # Of an Authorization header.
        #: (String) -> Array[String]
        def self.credentials_in(header)
          parts = SCHEME.match(header)
          return [] unless parts

          token = parts[:token].to_s
          return [token] unless parts[:scheme].to_s.casecmp?("basic")

          _user, _, password = Utf8.scrubbed(token.unpack1("m").to_s).partition(":")
          [token, password]
        end
        private_class_method :percent_decoded, :credentials_in
      end
    end
  end
end
