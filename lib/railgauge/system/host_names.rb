# frozen_string_literal: true

require "socket"

module Railgauge
  module System
    # Where a host's name or numeric address leads.
    module HostNames
      # By RFC 6761, no name server is asked about these.
      ALWAYS_LOCAL = /(\A|\.)localhost\.?\z/i #: Regexp
      NEVER_FOUND = /(\A|\.)invalid\.?\z/i #: Regexp
      LOOPBACK = /\A(127\.|(::1|::|0\.0\.0\.0)\z)/ #: Regexp

      # Whether it leads to this machine, and nowhere else.
      #: (String) -> bool
      def self.local?(host)
        found = addresses(host)
        own = Socket.ip_address_list.map(&:ip_address)
        found.any? && found.all? { |address| address.match?(LOOPBACK) || own.include?(address) }
      end

      # None for a name that is not known here.
      #: (String) -> Array[String]
      def self.addresses(host)
        return [Ports::LOOPBACK] if host.match?(ALWAYS_LOCAL)
        return [] if host.match?(NEVER_FOUND)

        found = Addrinfo.getaddrinfo(host, nil, nil, :STREAM).map(&:ip_address)
        found.map { |address| address.sub(/\A::ffff:(?=\d+\.)/, "") }
      rescue SocketError, ArgumentError
        []
      end
    end
  end
end
