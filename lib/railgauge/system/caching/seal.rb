# frozen_string_literal: true

require "digest/sha2"
# The rest of the library would take a tenth of a second to load.
require "openssl.so"

module Railgauge
  module System
    module Caching
      # Encrypts what may hold a secret. Its key comes from the inputs of an entry, so only one who has those, such as
      # the app's master.key, can read it.
      class Seal
        CIPHER = "aes-256-ctr" #: String
        START_BYTES = 16 #: Integer

        # The entry's key on its shelf.
        attr_reader :name #: String

        # @rbs @key: String

        #: (String) -> void
        def initialize(inputs)
          @key = Digest::SHA256.digest(inputs)
          @name = Digest::SHA256.hexdigest(@key)
        end

        #: (top) -> String
        def close(value)
          cipher = OpenSSL::Cipher.new(CIPHER).encrypt
          cipher.key = @key
          start = cipher.iv = Random.urandom(START_BYTES)
          start + cipher.update(Marshal.dump(value))
        end

        #: (String) -> untyped
        def open(bytes)
          cipher = OpenSSL::Cipher.new(CIPHER).decrypt
          cipher.key = @key
          cipher.iv = bytes.byteslice(0, START_BYTES).to_s
          Marshal.load(cipher.update(bytes.byteslice(START_BYTES..).to_s))
        end
      end
    end
  end
end
