# frozen_string_literal: true

module RailgaugeProbe
  module Fence
    # Reads an address as a program hands it to a socket: an Addrinfo, or packed.
    module SocketAddress
      # Nil if it is no address of IP's.
      def self.port_and_host_in(address)
        return (address.ip_unpack.reverse if address.ip?) if address.is_a?(Addrinfo)

        Socket.unpack_sockaddr_in(address)
      rescue ArgumentError, TypeError, SocketError
        nil
      end
    end
  end
end
