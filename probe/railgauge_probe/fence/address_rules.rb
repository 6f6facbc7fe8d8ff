# frozen_string_literal: true

module RailgaugeProbe
  module Fence
    # The hosts and ports that a program may connect to, beside its own.
    module AddressRules
      # All of these lead to the same servers.
      LOOPBACK = ["localhost", "127.0.0.1", "::1", "0.0.0.0", "::", ""].freeze
      NUMERIC = /\A[\d.]+\z|:/
      DNS_PORT = 53

      # Each is a host and a port.
      REACHABLE = RailgaugeProbe.list("reachable").map do |address|
        host, _colon, port = address.rpartition(":")
        [host.delete("[]").downcase, port.to_i]
      end

      # The host is a name or a numeric address, and is taken as it is written.
      def self.permit?(host, port)
        REACHABLE.any? do |open_host, open_port|
          open_port == port && (open_host == host.downcase || (loopback?(open_host) && loopback?(host)))
        end
      end

      # The open hosts that have to be looked up, on one port or on any.
      def self.names(port = nil)
        on_port = REACHABLE.select { |_host, open_port| port.nil? || open_port == port }
        on_port.map(&:first).reject { |host| loopback?(host) || host =~ NUMERIC }
      end

      # Not even a name leaves the trial, unless `allow` has one that must be looked up.
      def self.needed_name_server?(host, port)
        return false unless port == DNS_PORT && names.any?

        File.binread("/etc/resolv.conf").scan(/^nameserver\s+(\S+)/).flatten.include?(host)
      end

      def self.loopback?(host)
        LOOPBACK.include?(host.downcase)
      end

      # As `allow` takes it.
      def self.label(host, port)
        host.include?(":") ? "[#{host}]:#{port}" : "#{host}:#{port}"
      end
    end
  end
end
