# frozen_string_literal: true

require_relative "hook"
require_relative "host_names"

module RailgaugeProbe
  module Fence
    # Stands in front of Ruby's ways to look up a host, so that no name leaves the trial.
    module LookupJudge
      FLAGS_AT = 5

      def self.install
        Hook.around(Addrinfo.singleton_class, [:getaddrinfo], "LookupJudge.list")
        Hook.around(Addrinfo.singleton_class, [:ip, :tcp, :udp], "LookupJudge.first")
        Hook.around(Socket.singleton_class, [:getaddrinfo, :gethostbyname], "LookupJudge.first")
        Hook.around(Socket.singleton_class, [:sockaddr_in, :pack_sockaddr_in], "LookupJudge.second")
        Hook.around(IPSocket.singleton_class, [:getaddress], "LookupJudge.first")
        Hook.around(TCPSocket.singleton_class, [:gethostbyname], "LookupJudge.first")
      end

      def self.first(_receiver, arguments)
        substitute(arguments, 0)
        yield
      end

      def self.second(_receiver, arguments)
        substitute(arguments, 1)
        yield
      end

      def self.list(_receiver, arguments)
        host = substitute(arguments, 0)
        found = yield
        HostNames.note(host, found) if host
        found
      end

      # Gives the host, if it was judged.
      def self.substitute(arguments, index)
        host = arguments[index]
        flags = arguments[FLAGS_AT]
        return unless host.is_a?(String) && Hook.in_main_ractor?
        return if flags.is_a?(Integer) && (flags & Socket::AI_NUMERICHOST) != 0

        arguments[index] = HostNames.to_look_up(host)
        host
      end
      private_class_method :substitute
    end
  end
end
