# frozen_string_literal: true

require "openssl"
require "socket"
require_relative "mock_server"

module Railgauge
  # A MockServer behind TLS on loopback, whose certificate only its own authority vouches for.
  class MockApi
    # The file of that authority.
    attr_reader :authority

    def initialize(folder, &answer)
      @plain = MockServer.new(&answer)
      key = OpenSSL::PKey::EC.generate("prime256v1")
      certificate = self_signed(key)
      File.write(@authority = File.join(folder, "authority.pem"), certificate.to_pem)
      @context = OpenSSL::SSL::SSLContext.new.tap { |context| context.add_certificate(certificate, key) }
      @listener = TCPServer.new("127.0.0.1", 0)
      @threads = []
      @threads << Thread.new { accept_connections }
    end

    def port = @listener.addr[1]

    def url = "https://localhost:#{port}"

    def received = @plain.received

    def calls = received.map { |request| "#{request.verb} #{request.target}" }

    def stop
      @threads.each(&:kill)
      @listener.close
      @plain.stop
    end

    private

    def self_signed(key)
      certificate = OpenSSL::X509::Certificate.new
      certificate.version = 2
      certificate.subject = certificate.issuer = OpenSSL::X509::Name.parse("/CN=Mock API")
      certificate.public_key = key
      certificate.not_before, certificate.not_after = Time.now - 60, Time.now + 3600
      extensions = OpenSSL::X509::ExtensionFactory.new
      certificate.add_extension(extensions.create_extension("basicConstraints", "CA:TRUE", true))
      certificate.add_extension(extensions.create_extension("subjectAltName", "DNS:localhost,IP:127.0.0.1"))
      certificate.sign(key, "SHA256")
    end

    def accept_connections
      loop { @threads << Thread.new(@listener.accept) { |socket| relay(socket) } }
    end

    def relay(socket)
      socket.setsockopt(:TCP, :NODELAY, 1)
      outer = OpenSSL::SSL::SSLSocket.new(socket, @context).accept
      TCPSocket.open("127.0.0.1", @plain.port) do |inner|
        @threads << Thread.new { pass(inner, outer) && socket.close }
        pass(outer, inner)
      end
    rescue OpenSSL::SSL::SSLError, SystemCallError, IOError
      nil
    ensure
      socket.close
    end

    def pass(from, to)
      loop { to.write(from.readpartial(65_536)) }
    rescue OpenSSL::SSL::SSLError, SystemCallError, IOError
      true
    end
  end
end
