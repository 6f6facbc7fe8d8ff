# frozen_string_literal: true

require "socket"
require_relative "../railgauge_probe/fence/vouchers"
require_relative "postgres_gate"
require_relative "relay"

module RailgaugeProbe
  module Warden
    # Stands before each server that holds the trial's copies, since its address leads to the originals too. A
    # connection that the probe vouches for goes straight through, and any other through a Relay.
    class Gates
      # By product. A gate knows its `socket_name(port)`, and will `forward(client, server)` what may pass.
      TABLE = {"PostgreSQL" => PostgresGate}.freeze
      STREAMS = %w[TCP TCPv6 MPTCP MPTCPv6 UNIX UNIX-STREAM].freeze

      def initialize(destinations)
        @destinations = destinations
        @servers = DatabaseCopies::ALL.group_by { |copy| [TABLE.fetch(copy.product), copy.port.to_i] }
      end

      # Answers a `connect` to such a server, and says whether it was one.
      def take(call, bytes)
        address = @destinations.on_this_machine(call, bytes)
        (gate, _port), copies = @servers.find { |(gate, port), _copies| leads_to?(address, gate, port) } if address
        return false unless gate

        if Fence::Vouchers.vouched?(call.thread_id)
          call.let_through
        elsif STREAMS.include?(call.socket_protocol)
          Relay.new(gate.new(copies, &doorman(call, bytes)), address).take_over(call)
        else
          # The C library tries a datagram socket, to choose among a name's addresses.
          call.fail_with(Errno::ECONNREFUSED)
        end
        true
      end

      private

      def leads_to?(address, gate, port)
        address.unix? ? File.basename(address.unix_path) == gate.socket_name(port) : address.ip_port == port
      end

      # Says whether a database that is no copy may be used, which it may if `allow` has opened its server.
      def doorman(call, bytes)
        target = @destinations.refused(call, bytes, 0.0)
        program = call.program_name
        lambda do |database|
          Fence::Refusals.announce("connect", target) { {"program" => program, "database" => database} } if target
          target.nil?
        end
      end
    end
  end
end
