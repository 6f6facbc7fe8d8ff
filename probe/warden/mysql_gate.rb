# frozen_string_literal: true

require_relative "../railgauge_probe/mysql_routing"

module RailgaugeProbe
  module Warden
    # Reads what one client sends to MySQL, and leads it to the trial's copies alone.
    class MysqlGate
      # Why a packet does not pass.
      class TurnedAway < StandardError
      end

      # Bits of the capabilities that client and server agree on.
      WITH_DATABASE = 1 << 3
      PROTOCOL_41 = 1 << 9
      COUNTED_AUTH = 1 << 15
      LONG_AUTH = 1 << 21
      # Compression in two kinds, TLS, and attributes in front of a query. With any of them the gate could not read.
      OPAQUE = 1 << 5 | 1 << 26 | 1 << 11 | 1 << 27
      GREETING_VERSION = 10
      USER_OFFSET = 32
      # A packet of this size goes on in the next.
      FULL = 2**24 - 1
      USE = 2
      STATEMENTS = [3, 22].freeze
      # To create or drop a database, shut down, log in anew, and read the binary log.
      FORBIDDEN = [5, 6, 8, 17, 18, 30].freeze
      ACCESS_DENIED = 1044
      USUAL_PORT = 3306
      CLIENTS = /\A(mysql|mariadb)/
      SOCKETS = %r{/(mysql|mariadb)d?\.sock\z}

      def self.recognizes?(address, program)
        program.match?(CLIENTS) || (address.unix? ? address.unix_path.match?(SOCKETS) : address.ip_port == USUAL_PORT)
      end

      # The block is asked about each database that is no copy, and says whether it may be used.
      def initialize(copies, &doorman)
        @routing = MysqlRouting.new(copies) do |name|
          raise TurnedAway, %(has no copy of the database "#{name}") unless doorman.call(name)
        end
      end

      # The server speaks first, and must offer nothing opaque.
      def greet(client, server)
        number, body = read(server)
        write(client, number, (body.getbyte(0) == GREETING_VERSION) ? plain(body) : body) if body
      end

      # Returns when the client has no more to say, or was not let in.
      def forward(client, server)
        @client = client
        @server = server
        going_on = pass { |_number, body| admitted(body) } == :passed
        going_on = pass { |number, body| command?(number) ? led(body) : body } while going_on
      end

      private

      # Nil at the end.
      def pass
        number, body = read(@client)
        return unless body

        write(@server, number, yield(number, body))
        :passed
      rescue TurnedAway => reason
        error = [0xff, ACCESS_DENIED].pack("Cv") + "#42000Railgauge #{reason.message}".b
        write(@client, number + body.bytesize / FULL + 1, error)
      ensure
        @last_number = number + body.bytesize / FULL if body
      end

      def plain(greeting)
        low = greeting.index("\0") + 14
        [[low, 0], [low + 5, 16]].each do |offset, shift|
          greeting[offset, 2] = [greeting.unpack1("v", offset:) & ~(OPAQUE >> shift)].pack("v")
        end
        greeting
      end

      def admitted(login)
        flags = login.unpack1("V").to_i
        raise TurnedAway, "relays neither TLS nor an old protocol" if flags.nobits?(PROTOCOL_41) || tls?(login)

        login = [flags & ~OPAQUE].pack("V") + login.byteslice(4..)
        return login if flags.nobits?(WITH_DATABASE)

        start = database_offset(login, flags)
        raise TurnedAway, "cannot read this login" unless start && start <= login.bytesize

        name, mark, rest = login.byteslice(start..).partition("\0")
        login.byteslice(0, start) + @routing.database(name).b + mark + rest
      end

      # A request for it is a login that ends before the user's name.
      def tls?(login) = login.bytesize <= USER_OFFSET

      # The user's name comes first, and then the proof of the password in one of three forms.
      def database_offset(login, flags)
        proof = login.index("\0", USER_OFFSET)&.succ
        return unless proof && (length = login.getbyte(proof))
        return proof + 3 + login.unpack1("v", offset: proof + 1).to_i if flags.anybits?(LONG_AUTH) && length == 0xfc
        return proof + 1 + length if flags.anybits?(LONG_AUTH | COUNTED_AUTH)

        login.index("\0", proof)&.succ
      end

      # The numbers of a file's packets come round to 0 too.
      def command?(number) = number.zero? && @last_number % 256 != 255

      def led(command)
        type, text = command.unpack("Ca*")
        raise TurnedAway, "lets no trial send the command #{type}" if FORBIDDEN.include?(type)
        return type.chr.b + @routing.database(text).b if type == USE

        STATEMENTS.include?(type) ? type.chr.b + @routing.statement(text) : command
      end

      # The first packet's number, and the bodies of all that belong together. Nil if they are cut short.
      def read(socket)
        header = socket.read(4)
        return unless header&.bytesize == 4

        length = header.unpack1("V") & FULL
        body = socket.read(length)
        return unless body&.bytesize == length
        return [header.getbyte(3), body] if length < FULL

        _number, rest = read(socket)
        [header.getbyte(3), body << rest] if rest
      end

      def write(socket, number, body)
        (0..body.bytesize / FULL).each do |index|
          part = body.byteslice(index * FULL, FULL)
          socket.write([part.bytesize | ((number + index) % 256) << 24].pack("V") + part)
        end
      end
    end
  end
end
