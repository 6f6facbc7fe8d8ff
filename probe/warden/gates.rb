# frozen_string_literal: true

require "socket"
require_relative "../railgauge_probe/database_copies"
require_relative "../railgauge_probe/fence/vouchers"
require_relative "mysql_gate"
require_relative "postgres_gate"
require_relative "relay"

module RailgaugeProbe
  module Warden
    # Stands before each server that holds the trial's copies, since its address leads to the originals too, and before
    # each database server that `allow` names. A connection that the probe vouches for goes straight through, and any
    # other through a Relay.
    class Gates
      # By product. A gate's class `recognizes?(address, program)` as its own, where no copy tells. A gate will
      # `greet(client, server)`, and then `forward(client, server)` what may pass.
      TABLE = {"PostgreSQL" => PostgresGate, "MySQL" => MysqlGate}.freeze
      STREAMS = %w[TCP TCPv6 MPTCP MPTCPv6 UNIX UNIX-STREAM].freeze

      def initialize(destinations)
        @destinations = destinations
        @shared = RailgaugeProbe.on?("shared_database")
      end

      # Answers a `connect` to such a server, and says whether it was one.
      def take(call, bytes)
        address = @destinations.dialled(call, bytes)
        return false unless address

        copies = DatabaseCopies::ALL.select { |copy| leads_to?(address, copy) }
        gate = copies.any? ? TABLE.fetch(copies.first.product) : gate_of_allowed(call, address)
        return false unless gate

        if Fence::Vouchers.vouched?(call.thread_id)
          call.let_through
        elsif STREAMS.include?(call.socket_protocol)
          Relay.new(gate.new(copies, &doorman(call, bytes, address)), address).take_over(call)
        else
          # The C library tries a datagram socket, to choose among a name's addresses.
          call.fail_with(Errno::ECONNREFUSED)
        end
        true
      end

      private

      def leads_to?(address, copy)
        return copy.socket?(address.unix_path) if address.unix?
        return false unless address.ip_port == copy.port.to_i

        host = @destinations.numeric_host(address)
        copy.remote? ? host == copy.address || @destinations.of_name?(host, copy.host) : @destinations.local?(host)
      end

      def gate_of_allowed(call, address)
        return if @shared || !@destinations.allowed?(address)

        program = call.program_name
        TABLE.values.find { |gate| gate.recognizes?(address, program) }
      end

      # Says whether a database that is no copy may be used, which it may only if the experiment shares its server.
      def doorman(call, bytes, address)
        shared = @shared && !@destinations.refused(call, bytes, 0.0)
        program = call.program_name
        lambda do |database|
          target = @destinations.label(address)
          Fence::Refusals.announce("connect", target) { {"program" => program, "database" => database} } unless shared
          shared
        end
      end
    end
  end
end
