# frozen_string_literal: true

require "openssl"

module Railgauge
  module Outside
    module Wire
      # Makes the server's side of TLS for any host. Clients compare the certificate's name with the one they asked for.
      class Certificates
        # @rbs! type chooser = ^(OpenSSL::SSL::SSLSocket, String) -> OpenSSL::SSL::SSLContext?

        LIFE_SECONDS = 30 * 24 * 3600 #: Integer

        # @rbs @key: OpenSSL::PKey::EC
        # @rbs @contexts: Hash[String, OpenSSL::SSL::SSLContext]

        #: () -> void
        def initialize
          @key = OpenSSL::PKey::EC.generate("prime256v1")
          @contexts = {}
        end

        # A client that has looked its host up tells the name only in the handshake.
        #: (String) -> OpenSSL::SSL::SSLContext
        def context_for(host)
          @contexts[host] ||= OpenSSL::SSL::SSLContext.new.tap do |context|
            context.add_certificate(certificate_for(host), @key)
            chooser = proc { |_socket, name| context_for(name) } #: chooser
            context.servername_cb = chooser
          end
        end

        private

        #: (String) -> OpenSSL::X509::Certificate
        def certificate_for(host)
          certificate = OpenSSL::X509::Certificate.new
          certificate.version = 2
          certificate.subject = certificate.issuer = OpenSSL::X509::Name.parse("/CN=Railgauge")
          certificate.public_key = @key
          certificate.not_before = Time.now - LIFE_SECONDS
          certificate.not_after = Time.now + LIFE_SECONDS
          kind = host.match?(/\A[\d.]+\z|:/) ? "IP" : "DNS"
          names = OpenSSL::X509::ExtensionFactory.new.create_extension("subjectAltName", "#{kind}:#{host}")
          certificate.add_extension(names)
          certificate.tap { certificate.sign(@key, "SHA256") }
        end
      end
    end
  end
end
