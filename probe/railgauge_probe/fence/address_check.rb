# frozen_string_literal: true

require_relative "../database_copies"
require_relative "app_line"
require_relative "host_names"
require_relative "own_ports"
require_relative "path_check"
require_relative "vouchers"

module RailgaugeProbe
  module Fence
    # Decides whether the program may reach an address, and announces it if not. Each answer is what to call an address
    # that is refused, or else nil.
    module AddressCheck
      # The warden has a gate before each server that holds a copy, and judges there by the database.
      GATED = (RailgaugeProbe.setting("guard") == "kernel") ? DatabaseCopies::ALL : []

      # The kind is :tcp or :udp, and the host is as the app wrote it.
      def self.refused_host(kind, host, port)
        announce(AddressRules.label(HostNames.as_written(host), port)) unless permit?(kind, host, port)
      end

      # This one announces nothing.
      def self.permit?(kind, host, port)
        return true if AddressRules.permit?(host, port) || dialling_copy? { |copy| copy.at?(host, port) }

        addresses = HostNames.addresses(host)
        addresses ? addresses.all? { |address| open?(kind, address, port) } : false
      end

      # Of a socket's file, or of a name that starts with NUL.
      def self.refused_path(name)
        return refused_abstract_socket(name.b.tr("\0", "@")) if name.start_with?("\0")

        path = PathCheck.real_path(name, true)
        return unless path && File.exist?(path)
        return if GATED.any? { |copy| copy.socket?(path) } || dialling_copy? { |copy| copy.socket?(path) }

        announce(path) unless WriteRules.name_service?(path) || PathCheck.permit?(path)
      end

      def self.refused_abstract_socket(name)
        announce(name) unless OwnPorts.abstract?(name)
      end

      # Nothing can be sent to port 0.
      def self.open?(kind, address, port)
        return true if port.zero? || AddressRules.permit?(address, port)
        return true if GATED.any? { |copy| copy.port.to_i == port } && OwnPorts.local?(address)
        return true if OwnPorts.include?(kind, address, port)

        AddressRules.needed_name_server?(address, port) || HostNames.of_open_name?(address, port)
      end

      def self.dialling_copy?(&at_address)
        Vouchers.connecting? && DatabaseCopies::ALL.any?(&at_address)
      end

      def self.announce(target)
        Refusals.announce("connect", target) { AppLine.fields }
        target
      end
      private_class_method :refused_abstract_socket, :open?, :dialling_copy?, :announce
    end
  end
end
