# frozen_string_literal: true

require_relative "../fence/hook"
require_relative "line"

module RailgaugeProbe
  module Outside
    # Carries a Line over from a socket to the TLS that a client puts on it.
    module Tls
      # What the program has added to any store of certificates, since a store cannot be read.
      TRUSTED = []

      def self.install(ssl_socket)
        Fence::Hook.before(ssl_socket, [:initialize], "Outside::Tls.secure")
        return unless RailgaugeProbe.setting("recording")

        Fence::Hook.before(OpenSSL::X509::Store, [:add_file, :add_path, :add_cert], "Outside::Tls.trust")
      end

      def self.secure(ssl_socket, arguments)
        line = Line.of(arguments[0])
        return yield unless line

        own_context = arguments[1] || OpenSSL::SSL::SSLContext.new
        line.answered? ? arguments[1] = context_for_answers(line, own_context) : prefer_readable(own_context)
        result = yield
        line.secure(ssl_socket)
        result
      end

      def self.trust(_store, arguments)
        added = arguments.first
        TRUSTED << (added.respond_to?(:to_pem) ? added.to_pem : File.expand_path(added.to_s))
        yield
      end

      # The program still pays for reading its own certificates. The server has one that nobody has signed.
      def self.context_for_answers(line, own_context)
        own_context.setup
        line.tell(settings_of(own_context))
        @context ||= OpenSSL::SSL::SSLContext.new
      end

      # A call that goes on to the real service trusts and shows what the program would.
      def self.settings_of(context)
        places = [context.ca_file, context.ca_path, ENV["SSL_CERT_FILE"], ENV["SSL_CERT_DIR"]].compact
        {
          "verifies" => context.verify_mode.to_i != OpenSSL::SSL::VERIFY_NONE,
          "trusted" => places.map { |place| File.expand_path(place.to_s) } + TRUSTED.uniq,
          "certificate" => context.cert && context.cert.to_pem,
          "key" => context.key && context.key.to_pem
        }
      end

      # The check of the work reads each request, which it cannot in HTTP/2.
      def self.prefer_readable(context)
        return if !defined?(RailgaugeProbe::Work) || context.frozen? || !context.respond_to?(:alpn_protocols)

        context.alpn_protocols = ["http/1.1"] if Array(context.alpn_protocols).include?("http/1.1")
      end
      private_class_method :context_for_answers, :settings_of, :prefer_readable
    end
  end
end
