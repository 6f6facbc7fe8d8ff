# frozen_string_literal: true

require "net/http"
require "openssl"
require "timeout"
require "zlib"

module Railgauge
  module Outside
    module Wire
      # Sends one call to the real service, once, and times it.
      class Service
        PATIENCE_SECONDS = 25 #: Integer
        # These are for one hop, and the body's framing is made anew.
        NOT_PASSED = [*Reply::FRAMING, "accept-encoding", "expect", "proxy-authorization", "proxy-connection", "te"]
          .freeze #: Array[String]
        FAILURES = [
          SystemCallError, IOError, SocketError, Timeout::Error, OpenSSL::OpenSSLError, Net::ProtocolError,
          Net::HTTPBadResponse, Net::HTTPHeaderSyntaxError, Zlib::Error, ArgumentError
        ].freeze #: Array[singleton(StandardError)]

        # @rbs @call: Call
        # @rbs @caller: Caller

        #: (Call, Caller) -> void
        def initialize(call, caller)
          @call = call
          @caller = caller
        end

        # The body comes uncompressed. It raises MeasureError if there is no reply that could be kept.
        #: () -> Reply
        def ask
          http = client
          started_at = System::Clock.now
          Timeout.timeout(PATIENCE_SECONDS) do
            http.start { exchange(http, connecting_seconds: System::Clock.now - started_at) }
          end
        rescue *FAILURES => error
          raise MeasureError, "#{error.message} (#{error.class})"
        end

        private

        # It dials what the app dialled, whatever the Host header says, but `localhost` at any of its addresses.
        # Net::HTTP would send some calls a second time after an error.
        #: () -> Net::HTTP
        def client
          http = Net::HTTP.new(@call.url.host.delete("[]"), @call.url.port)
          http.ipaddr = @caller.host unless http.address == "localhost" && %w[127.0.0.1 ::1].include?(@caller.host)
          http.max_retries = 0
          secure(http) if @call.url.secure?
          http
        end

        #: (Net::HTTP) -> void
        def secure(http)
          http.use_ssl = true
          http.verify_mode = @caller.verifies ? OpenSSL::SSL::VERIFY_PEER : OpenSSL::SSL::VERIFY_NONE
          http.cert_store = trusted
          certificate, key = @caller.certificate, @caller.key
          http.cert = OpenSSL::X509::Certificate.new(certificate) if certificate
          http.key = OpenSSL::PKey.read(key) if key
        end

        #: () -> OpenSSL::X509::Store
        def trusted
          store = OpenSSL::X509::Store.new
          store.set_default_paths
          @caller.trusted.uniq.each do |entry|
            next store.add_cert(OpenSSL::X509::Certificate.new(entry)) if entry.start_with?("-----")

            store.add_path(entry) if File.directory?(entry)
            store.add_file(entry) if File.file?(entry)
          end
          store
        end

        #: (Net::HTTP, connecting_seconds: Float) -> Reply
        def exchange(http, connecting_seconds:)
          body = "".b
          asked_at = System::Clock.now
          response = http.request(request) do |arriving|
            arriving.read_body { |piece| check_size(body << piece) }
          end
          seconds = System::Clock.now - asked_at
          headers = response.to_hash
          decoded(Reply.new(status: response.code.to_i, headers:, body:, seconds:, connecting_seconds:))
        end

        # Naming an encoding keeps Net::HTTP from decoding it unseen.
        #: () -> Net::HTTPGenericRequest
        def request
          encoding = @call.takes_gzip? ? "gzip" : "identity"
          headers = @call.headers.except(*NOT_PASSED).merge({"accept-encoding" => encoding})
          has_body = !@call.body.empty? || @call.headers.key?("content-length")
          request = Net::HTTPGenericRequest.new(@call.verb, has_body, @call.verb != "HEAD", @call.target, headers)
          request.body = @call.body if has_body
          request
        end

        #: (Reply) -> Reply
        def decoded(reply)
          encoding = reply.headers.fetch("content-encoding", []).join.downcase
          return reply if reply.body.empty? || ["", "identity"].include?(encoding)
          raise MeasureError, "its body is in the encoding #{encoding}" unless %w[gzip deflate].include?(encoding)

          body = "".b
          Zlib::Inflate.new(Zlib::MAX_WBITS + 32).inflate(reply.body) { |piece| check_size(body << piece) }
          reply.with(body:, headers: reply.headers.merge({"content-encoding" => ["gzip"]}))
        end

        #: (String) -> nil
        def check_size(body)
          raise MeasureError, "its body is over #{Reply::MOST_BYTES >> 20} MB" if body.bytesize > Reply::MOST_BYTES
        end
      end
    end
  end
end
