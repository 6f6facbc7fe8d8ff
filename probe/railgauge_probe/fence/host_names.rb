# frozen_string_literal: true

require_relative "address_rules"

module RailgaugeProbe
  module Fence
    # Tells a host's addresses without asking a name server, unless `allow` names that host. Any other name stands for
    # an address that leads nowhere, so that a client which looks up first is refused later, by name and port.
    module HostNames
      # RFC 5737 keeps these for examples.
      STAND_IN_NETWORK = "203.0.113."
      MOST_STAND_INS = 254
      # The name that the app wrote, by each address that it was given for it.
      WRITTEN = {}
      STAND_INS = {}
      # A pattern for the name, and the port, of each host whose calls Railgauge answers.
      ANSWERED = RailgaugeProbe.list("answered").map do |address|
        pattern, _colon, port = address.rpartition(":")
        [AddressRules.loopback?(pattern) ? "localhost" : pattern, port.to_i]
      end
      FENCED = RailgaugeProbe.setting("guard") != "none"

      # What to hand to Ruby's resolver.
      def self.to_look_up(host)
        return host if addresses(host) || asked_of_name_server?(host.downcase)

        require_relative "public_stand_ins" if STAND_INS.empty?
        address = STAND_INS[host] ||= "#{STAND_IN_NETWORK}#{STAND_INS.size % MOST_STAND_INS + 1}"
        WRITTEN[address] = host
        address
      end

      # A name's addresses may change from one lookup to the next.
      def self.note(host, found)
        return unless AddressRules.names.include?(host.downcase)

        found.each { |address| WRITTEN[address.ip_address] = host if address.ip? }
      end

      def self.as_written(host)
        WRITTEN.fetch(host, host)
      end

      # Nil if only a name server could tell.
      def self.addresses(host)
        name = host.downcase
        return ["127.0.0.1"] if AddressRules.loopback?(name) || name == "<any>" || name.end_with?(".localhost")
        return ["255.255.255.255"] if name == "<broadcast>"

        numeric(name) || listed[name]
      end

      # Whether the address is one of a host that `allow` names with this port.
      def self.of_open_name?(address, port)
        names = AddressRules.names(port)
        names.include?(as_written(address).downcase) || names.any? { |name| look_up(name).include?(address) }
      end

      # A client in C may be all that the program connects with.
      def self.sockets_loaded?
        defined?(::Addrinfo)
      end

      def self.asked_of_name_server?(name)
        return false if ANSWERED.any? { |pattern, _port| File.fnmatch?(pattern, name) }

        !FENCED || AddressRules.names.include?(name)
      end

      def self.numeric(host)
        return unless host =~ /\A\d|:/
        return host =~ AddressRules::NUMERIC && [host] unless sockets_loaded?

        address = Addrinfo.getaddrinfo(host, nil, nil, :STREAM, nil, Socket::AI_NUMERICHOST).first
        [address.ip_address.sub(/\A::ffff:(?=\d+\.)/, "")]
      rescue SocketError
        nil
      end

      def self.look_up(name)
        sockets_loaded? ? Addrinfo.getaddrinfo(name, nil, nil, :STREAM).map(&:ip_address) : []
      rescue SocketError
        []
      end

      def self.listed
        @listed ||= hosts_file
        @listed[Socket.gethostname.downcase] ||= ["127.0.0.1"] if sockets_loaded?
        @listed
      end

      def self.hosts_file
        text = File.readable?("/etc/hosts") ? File.binread("/etc/hosts") : ""
        text.downcase.gsub(/#.*/, "").lines.map(&:split).each_with_object({}) do |(address, *names), table|
          names.each { |name| (table[name] ||= []) << address }
        end
      end
      private_class_method :asked_of_name_server?, :numeric, :look_up, :listed, :hosts_file
    end
  end
end
