# frozen_string_literal: true

require_relative "../railgauge_probe/postgres_statements"

module RailgaugeProbe
  module Warden
    # Reads what one client sends to PostgreSQL, and lets it into the trial's copies alone.
    class PostgresGate
      # These stand where a startup message has its protocol's version.
      CANCEL = 80_877_102
      ENCRYPTION_REQUESTS = [80_877_103, 80_877_104].freeze
      MAJOR_VERSION = 3
      # The server's own limits.
      STARTUP_BYTES = (8..10_000)
      MESSAGE_BYTES = (4..2**30)
      NO_REPLICATION = /\A(false|off|no|0)\z/i
      INSUFFICIENT_PRIVILEGE = "42501"
      USUAL_PORT = 5432
      CLIENTS = /\A(psql|pgbench|pg_\w+|(create|drop)(db|user)|(cluster|reindex|vacuum)db)\z/

      def self.recognizes?(address, program)
        return address.unix_path.include?("/.s.PGSQL.") if address.unix?

        address.ip_port == USUAL_PORT || program.match?(CLIENTS)
      end

      # The block is asked about each database that is no copy, and says whether it may be used.
      def initialize(copies, &doorman)
        @copies = copies
        @doorman = doorman
      end

      # The client speaks first.
      def greet(_client, _server) = nil

      # Returns when the client has no more to say, or has been turned away.
      def forward(client, server)
        @client = client
        @server = server
        going_on = forward_startup
        going_on = forward_message while going_on
      end

      private

      def forward_startup
        body = read_body(STARTUP_BYTES)
        body = decline_encryption while body && ENCRYPTION_REQUESTS.include?(body.unpack1("N"))
        return false unless body
        return @server.write(framed(body)) if body.unpack1("N") == CANCEL
        return turn_away("speaks only version 3 of the protocol") unless body.unpack1("n") == MAJOR_VERSION

        admit(body.byteslice(0, 4), body.byteslice(4..).scan(/([^\0]+)\0([^\0]*)\0/n).to_h)
      end

      # The gate must read what follows.
      def decline_encryption
        @client.write("N")
        read_body(STARTUP_BYTES)
      end

      # The server takes the user's name for a database that has none.
      def admit(version, parameters)
        wanted = parameters.values_at("database", "user").find { |name| name && !name.empty? }.to_s
        replication = !parameters.fetch("replication", "off").match?(NO_REPLICATION)
        copy = DatabaseCopies.named(wanted, @copies) unless replication
        unless copy || @doorman.call(replication ? "replication" : wanted)
          reason = replication ? "lets no trial replicate a server" : %(has no copy of the database "#{wanted}")
          return turn_away(reason)
        end

        pairs = parameters.merge("database" => copy ? copy.name.b : wanted)
        @server.write(framed("#{version}#{pairs.flatten.join("\0")}\0\0"))
      end

      def forward_message
        type = @client.read(1)
        body = type && read_body(MESSAGE_BYTES)
        return false unless body

        others = PostgresStatements.changed_databases(statement_in(type, body)) - @copies.map(&:name)
        database = others.find { |name| !@doorman.call(name) }
        return @server.write(type + framed(body)) unless database

        turn_away(%(lets no trial create, alter or drop the database "#{database}"))
      end

      # A statement to be prepared comes after its name.
      def statement_in(type, body)
        case type
        when "Q" then body
        when "P" then body.partition("\0").last
        else ""
        end
      end

      # Nil if it is cut short, or of a length that the server would not take. The length counts its own four bytes.
      def read_body(lengths)
        length = @client.read(4)&.unpack1("N")
        return unless lengths.cover?(length)

        body = @client.read(length - 4)
        body if body&.bytesize == length - 4
      end

      def framed(body) = [body.bytesize + 4].pack("N") + body.b

      def turn_away(reason)
        fields = ["SFATAL", "VFATAL", "C#{INSUFFICIENT_PRIVILEGE}", "MRailgauge #{reason}"]
        @client.write("E" + framed("#{fields.join("\0")}\0\0"))
        false
      end
    end
  end
end
