# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Tests
      # Tells which values of the tests must stay out of the files.
      module Secrecy
        # Under these names any text is a secret. Under one such as `key` or `auth_type`, a plain word is none.
        SURE_NAME = /pass|pwd|secret|salt|pepper|credential|token(?!_type)|(api|private|access)_?key|otp/i #: Regexp
        DIGEST = /\A\$(2[aby]|argon2\w*|scrypt)\$/ #: Regexp
        PLAIN = /\A[a-z_ .:-]*\d{0,4}\z/i #: Regexp
        # As tokens and signed ids are, and slugs are not.
        MIXED_CASE = /\A(?=.*[a-z][A-Z])(?=.*[A-Z][a-z])[\w%=+-]{20,}\z/ #: Regexp

        # Whether the whole value is one.
        #: (String, String) -> bool
        def self.secret?(name, text)
          return false if System::Masking::Values.switch?(text)
          return true if System::Masking::Values.key?(text) || text.match?(MIXED_CASE) || text.match?(DIGEST)
          return false if !System::Masking::Names.secret?(name) || name.match?(/_(at|on)\z/)

          name.match?(SURE_NAME) || !text.match?(PLAIN)
        end

        # Whether there is one in it.
        #: (String) -> bool
        def self.tainted?(text) = System::Masking::Known.scrub(text) != text.scrub

        # Whether the request cannot be written down without one.
        #: (Request) -> bool
        def self.in_request?(request)
          segments = request.path.grep(String).join("/").split(%r{[/.]})
          return true if segments.any? { |segment| secret?("", segment) }

          request.leaves.any? { |name, leaf| in_leaf?(request.headers.key?(name) ? "" : name, leaf) }
        end

        #: (String, Part | Row::cell) -> bool
        def self.in_leaf?(name, leaf)
          return secret?(name, leaf) || tainted?(leaf) if leaf.is_a?(String)
          return false unless leaf.is_a?(Part)
          return in_upload?(leaf) if leaf.kind == "upload"

          leaf.kind == "secret" || [leaf.text, *leaf.choices].any? { |text| in_leaf?(name, text) }
        end

        #: (Part) -> bool
        def self.in_upload?(upload)
          text = upload.content.force_encoding(Encoding::UTF_8)
          upload.name.match?(/\.(key|pem|p12|pfx|env)\z/i) || (text.valid_encoding? && tainted?(text))
        end
        private_class_method :in_leaf?, :in_upload?
      end
    end
  end
end
