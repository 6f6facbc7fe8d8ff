# frozen_string_literal: true

module Railgauge
  module Outside
    module Recording
      # Finds the secrets that an app has sent to services, and those that they have handed out.
      class SecretSearch
        # Whatever stands under such a name is a secret. Under one such as `key`, only what looks like one is.
        SURE_NAME = /
          (?: token | secret | pass(?:word|wd|phrase|code) | (?:api|access|private|secret)[_-]?key | authorization |
              (?<![a-z])(?:t?otp|cv[cv]|pin) ) \]?\z
        /ix #: Regexp
        ELEMENT = %r{<(?:\w+:)?([\w.-]+)[^<>]*+>([^<>]++)</} #: Regexp
        WELL_KNOWN = /
          \b (?: [sr]k_(?:live|test)_ | whsec_ | gh[opsur]_ | github_pat_ | xox[abpr]- | A[KS]IA(?=[A-Z\d]{16}) )
          [\w-]{10,}
        /x #: Regexp
        FIELD_IN_URL = /[?&;]([\w\[\]%-]+)=([^&\s"<>]+)/ #: Regexp
        # Such as "cus_NffrFeUfNV2Hib", which names a record.
        TYPED_ID = /\A[a-z]{2,8}_[A-Za-z\d]+\z/ #: Regexp
        SHORTEST_KEY_IN_PATH = 20 #: Integer
        WEB_URL = %r{\Ahttps?://}i #: Regexp

        # @rbs @found: Array[String]
        # @rbs @harmless: Array[String]
        # @rbs @addresses: Array[String]

        # Whether a field's value must be masked.
        #: (String, String) -> bool
        def self.secret?(name, value)
          return false if !Parts.secret_name?(name) || System::Masking::Values.switch?(value)

          name.match?(SURE_NAME) || (System::Masking::Values.suspect?(value) && !value.match?(/\s|#{Parts::TIME}/o))
        end

        #: (Array[Sent]) -> void
        def initialize(sent)
          @found = []
          @harmless = []
          @addresses = []
          sent.each do |one|
            search_call(one.call)
            reply = one.reply
            search_reply(reply) if reply
          end
        end

        # With those that are known from elsewhere. A service's own address is none, wherever the app keeps it.
        #: (Array[String]) -> Array[String]
        def secrets(known)
          whole = (known + (@found - @harmless)).uniq
          all = whole.flat_map { |value| value.match?(WEB_URL) ? in_url(value) : [value] }
          all.flat_map { |value| System::Masking::Values.parts_of(value) }.uniq - @addresses
        end

        private

        #: (Call) -> void
        def search_call(call)
          url = call.url
          @addresses.push(url.host, url.address)
          @found.concat(url.segments.select { |segment| key_in_path?(segment) })
          call.headers.each { |name, value| search_header(name, value) }
          @found.concat(call.headers.values.select { |value| System::Masking::Values.key?(value) })
          search(url.query, "")
          search(call.content, "")
        end

        #: (Reply) -> void
        def search_reply(reply)
          reply.headers.each do |name, values|
            values.each { |value| search_header(name, System::Utf8.scrubbed(value)) }
          end
          search(Content.of(Packing.unpacked(reply.body), type: ""), "")
        end

        #: (String, String) -> void
        def search_header(name, value)
          case name
          when "cookie" then @found.concat(cookie_values(value.split(";")))
          when "set-cookie" then @found.concat(cookie_values(value.split(";").first(1)))
          when "www-authenticate" then search_text(value)
          else search(value, name)
          end
        end

        #: (Array[String]) -> Array[String]
        def cookie_values(pairs)
          pairs.map { |pair| pair.partition("=").last.strip }.select { |value| System::Masking::Values.suspect?(value) }
        end

        # What lies deeper under a secret's name may be the secret.
        #: (tree, String, ?within_secret: bool) -> void
        def search(value, name, within_secret: false)
          case value
          when Hash
            inside = within_secret || Parts.secret_name?(name)
            value.each { |inner_name, inner| search(inner, inner_name, within_secret: inside) }
          when Array then value.each { |item| search(item, name, within_secret:) }
          when String then search_field(System::Utf8.scrubbed(value), name, within_secret:)
          when Integer then @found << value.to_s if name.match?(SURE_NAME) && Parts.secret_name?(name)
          end
        end

        #: (String, String, within_secret: bool) -> void
        def search_field(text, name, within_secret:)
          return @harmless << text if paging_token?(name, text)

          @found << text if SecretSearch.secret?(name, text) || (within_secret && System::Masking::Values.opaque?(text))
          search_text(text)
        end

        #: (String, String) -> bool
        def paging_token?(name, text)
          Parts.paging_name?(name) && !Parts.secret_name?(name) && !text.match?(%r{[/?]\w+[?=]|://})
        end

        #: (String) -> void
        def search_text(text)
          @found.concat(System::Masking::Shapes.values_in(text), text.scan(WELL_KNOWN).flatten.compact)
          text.scan(ELEMENT) { |name, value| search_field(value.to_s.strip, name.to_s, within_secret: false) }
          text.scan(FIELD_IN_URL) do |name, value|
            @found << value.to_s if name == "sig"
            @harmless << value.to_s if paging_token?(name.to_s, value.to_s)
          end
        end

        #: (String) -> bool
        def key_in_path?(segment)
          segment.size >= SHORTEST_KEY_IN_PATH && segment.match?(Parts::LONG_ID) && !segment.match?(TYPED_ID) &&
            segment.match?(/[G-Zg-z]/)
        end

        # Of a URL that is kept as a secret, as a webhook's is, the parts that are no plain words.
        #: (String) -> Array[String]
        def in_url(text)
          after_host = text.sub(%r{\A\w+://[^/?]*}, "")
          words = after_host.split(%r{[/?&#]}).map { |word| word.rpartition("=").last }
          odd = words.select { |word| System::Masking::Values.suspect?(word) && word.match?(/[\dA-Z]|.{16}/) }
          odd + System::Masking::Shapes.values_in(text)
        end
      end
    end
  end
end
