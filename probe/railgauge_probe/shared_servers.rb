# frozen_string_literal: true

require_relative "fence/address_rules"
require_relative "fence/write_rules"

module RailgaugeProbe
  # The user's own servers that the experiment lets trials reach. A driver that is written in C or Java passes no guard
  # of Ruby's sockets, so its own guard asks here.
  module SharedServers
    UNFENCED = RailgaugeProbe.setting("guard") == "none"

    # `shared_database` opens the server of DATABASE_URL, and no other.
    def self.database?(addresses)
      RailgaugeProbe.on?("shared_database") && addresses.all? { |address| open?(address) }
    end

    # An address is "host:port" or a socket's path. A socket that is not there leads nowhere.
    def self.open?(address)
      return true if UNFENCED
      return !File.exist?(address) || Fence::WriteRules.open?(File.realpath(address).b) if address.start_with?("/")

      host, _colon, port = address.rpartition(":")
      Fence::AddressRules.permit?(host.delete("[]"), port.to_i)
    end

    def self.address(host, port)
      Fence::AddressRules.label(host.to_s.delete("[]"), port)
    end
  end
end
