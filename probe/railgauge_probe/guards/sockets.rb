# frozen_string_literal: true

module RailgaugeProbe
  module Guards
    # Has the probe judge Ruby's sockets, once the program has loaded them. It does so before the kernel too, since only
    # the probe knows the host's name and the app's line.
    module Sockets
      FENCED = Guards.fenced?
      WATCHES_CALLS = RailgaugeProbe.on?("watch_calls") || RailgaugeProbe.on?("work")

      # Where each `require` is watched, the library's C half comes first, without the methods that are written in Ruby.
      def self.install
        return if defined?(@installed) || !defined?(::UDPSocket) || !::Socket.respond_to?(:tcp)

        @installed = true
        if FENCED
          require_relative "../fence/socket_judge"
          Fence::SocketJudge.install
        end
        return unless WATCHES_CALLS

        require_relative "../outside/sockets"
        Outside::Sockets.install
      end

      Guards.on_load("Socket") { install } if FENCED || WATCHES_CALLS

      if WATCHES_CALLS
        Guards.on_load("OpenSSL::SSL::SSLSocket") do |ssl_socket|
          require_relative "../outside/tls"
          Outside::Tls.install(ssl_socket)
        end
      end

      # Ruby's own resolver asks the name server itself, for a name that the file of hosts lacks. So does HTTPX's.
      if FENCED || RailgaugeProbe.setting("answers_port")
        Guards.wrap("Resolv::Hosts", :each_address) do |original, (name), block|
          listed = []
          original.call(name) { |address| listed << address }
          (listed.empty? ? [Fence::HostNames.to_look_up(name.to_s)] - [name.to_s] : listed).each(&block)
        end
      end
    end
  end
end
