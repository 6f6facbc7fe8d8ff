# frozen_string_literal: true

require "socket"
require_relative "own_listeners"

module RailgaugeProbe
  module Warden
    # Says whether the program may reach an address.
    class Destinations
      # Netlink talks to the kernel itself, and the unspecified family ends a connection.
      HARMLESS_FAMILIES = [Socket::AF_UNSPEC, 16].freeze

      def initialize(writes)
        @writes = writes
        @own_listeners = OwnListeners.new
        @looked_up = {}
      end

      # What to call the address if it is refused, or else nil.
      def refused(call, bytes, last_listened_at)
        @own_listeners.last_listened_at = last_listened_at
        family = bytes.unpack1("S")
        case family
        when Socket::AF_UNIX then refused_socket(call, bytes.byteslice(2..))
        when Socket::AF_INET, Socket::AF_INET6 then refused_host(Addrinfo.new(bytes))
        when *HARMLESS_FAMILIES then nil
        else "an address of family #{family}"
        end
      end

      # The address as the warden would dial it. Nil unless it is a socket's file or a host's port.
      def dialled(call, bytes)
        family = bytes.unpack1("S")
        case family
        when Socket::AF_UNIX then socket_file(call, bytes.unpack1("x2Z*"))
        when Socket::AF_INET, Socket::AF_INET6 then Addrinfo.new(bytes, family, :STREAM)
        end
      end

      # Whether the experiment has opened it. What lies in the trial's own folder needs no opening.
      def allowed?(address)
        return open_host?(numeric_host(address), address.ip_port) unless address.unix?

        path = File.realpath(address.unix_path).b
        Fence::WriteRules.open?(path) && !Fence::WriteRules.within?(path, RailgaugeProbe.setting("slot").b)
      end

      # As `allow` takes it.
      def label(address)
        return File.realpath(address.unix_path) if address.unix?

        Fence::AddressRules.label(numeric_host(address), address.ip_port)
      end

      def numeric_host(address) = (address.ipv6_v4mapped? ? address.ipv6_to_ipv4 : address).ip_address

      def local?(host)
        @local_hosts ||= Socket.ip_address_list.map(&:ip_address)
        host.start_with?("127.") || Fence::AddressRules.loopback?(host) || @local_hosts.include?(host)
      end

      # A name's addresses may change, so one that is not known yet has it looked up again.
      def of_name?(host, name)
        known = @looked_up[name] ||= []
        known.include?(host) || known.concat(look_up(name) - known).include?(host)
      end

      private

      def socket_file(call, name)
        path = call.locate(name)
        Addrinfo.unix(path) if File.socket?(path)
      rescue ArgumentError
        nil
      end

      def refused_socket(call, name)
        return refused_abstract_socket(name.tr("\0", "@")) if name.start_with?("\0")

        path = @writes.real_path(call.locate(name.unpack1("Z*")), follow: true)
        return unless path && File.exist?(path)
        return if Fence::WriteRules.name_service?(path)

        path unless Fence::WriteRules.permit?(path)
      end

      def refused_abstract_socket(name) = @own_listeners.abstract?(name) ? nil : name

      # The C library connects to port 0 to choose among addresses, and nothing can be sent there.
      def refused_host(address)
        port = address.ip_port
        host = numeric_host(address)
        return if port.zero? || Fence::AddressRules.permit?(host, port)
        return if local?(host) && @own_listeners.on_port?(port)
        return if Fence::AddressRules.needed_name_server?(host, port) || of_open_name?(host, port)

        Fence::AddressRules.label(host, port)
      end

      def open_host?(host, port) = Fence::AddressRules.permit?(host, port) || of_open_name?(host, port)

      def of_open_name?(host, port) = Fence::AddressRules.names(port).any? { |name| of_name?(host, name) }

      def look_up(name)
        Addrinfo.getaddrinfo(name, nil, nil, :STREAM).map { |address| numeric_host(address) }
      rescue SocketError
        []
      end
    end
  end
end
