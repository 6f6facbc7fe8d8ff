# frozen_string_literal: true

require_relative "fence/address_rules"
require_relative "fence/write_rules"

module RailgaugeProbe
  # The user's own servers that the experiment lets trials reach. A driver that is written in C or Java passes no guard
  # of Ruby's sockets, so its own guard asks here.
  module UserServers
    GUARD = RailgaugeProbe.setting("guard")

    # `shared_database` opens the server of DATABASE_URL, and no other.
    def self.database?(addresses)
      RailgaugeProbe.on?("shared_database") && addresses.all? { |address| open?(address) }
    end

    # For a database that Railgauge cannot copy. The kernel knows better than a guard where a driver dials.
    def self.check_database(kind, addresses)
      Guards.refuse(kind) unless database?((GUARD == "kernel") ? [] : addresses)
    end

    # Only the app knows its cache's servers, so the controller is told of them. It opens them, and starts again.
    def self.check_cache(kind, addresses)
      closed = addresses.reject { |address| open?(address) }
      Guards.refuse(kind, "addresses" => closed) if closed.any?
    end

    # An address is a socket's path, "host:port", or "host:" for a port that only the driver knows.
    # A socket that is not there leads nowhere.
    def self.open?(address)
      return true if GUARD == "none"
      return !File.exist?(address) || Fence::WriteRules.open?(File.realpath(address).b) if address.start_with?("/")

      host, _colon, port = address.rpartition(":")
      ports = port.empty? ? Fence::AddressRules::REACHABLE.map(&:last) : [port.to_i]
      ports.any? { |number| Fence::AddressRules.permit?(host.delete("[]"), number) }
    end

    def self.address(host, port)
      Fence::AddressRules.label((host || "localhost").to_s.delete("[]"), port)
    end
  end
end
