# frozen_string_literal: true

module RailgaugeProbe
  module Warden
    # Carries one connection between the program and a server, in threads of the warden's. What the program sends goes
    # through a gate.
    class Relay
      LOOPBACK = {Socket::AF_INET => "127.0.0.1", Socket::AF_INET6 => "::ffff:127.0.0.1"}.freeze
      GONE = [SystemCallError, IOError].freeze

      def initialize(gate, address)
        @gate = gate
        @address = address
      end

      # Puts a socket that is connected to the relay in the place of the program's own. A server that is down gives
      # its own error, so that a client goes on to its next address.
      def take_over(call)
        @server = without_delay(server_address.connect)
        program_end, @client = @address.unix? ? Socket.pair(:UNIX, :STREAM) : tcp_pair(@address.afamily)
        call.replace_file(call.integer(0), program_end)
        call.pretend(0)
        Thread.new { carry }
      rescue SystemCallError => error
        close
        call.fail_with(error.class)
      ensure
        program_end&.close
      end

      private

      # Java dials IPv4 from a socket of IPv6, which Ruby would not.
      def server_address = @address.ipv6_v4mapped? ? Addrinfo.tcp(@address.ipv6_to_ipv4.ip_address, port) : @address

      def port = @address.ip_port

      # Clients ask for the address of their socket and set its options, so it must be of the family that they made.
      def tcp_pair(family)
        Addrinfo.tcp("127.0.0.1", 0).listen do |listener|
          near = Socket.new(family, :STREAM)
          near.setsockopt(:IPV6, :V6ONLY, false) if family == Socket::AF_INET6
          near.connect(Socket.sockaddr_in(listener.local_address.ip_port, LOOPBACK.fetch(family)))
          [without_delay(near), without_delay(accept_from(near, listener))]
        end
      end

      def accept_from(near, listener)
        loop do
          far, peer = listener.accept
          return far if peer.ip_port == near.local_address.ip_port

          far.close
        end
      end

      def without_delay(socket)
        socket.setsockopt(:TCP, :NODELAY, true) unless @address.unix?
        socket
      end

      # The server is heard out, since it closes its end only when it has acted on what it was sent.
      def carry
        @gate.greet(@client, @server)
        answers = Thread.new { carry_answers }
        @gate.forward(@client, @server)
        @server.close_write
        answers.join
      rescue *GONE
        nil
      ensure
        close
      end

      def carry_answers
        IO.copy_stream(@server, @client)
        @client.close_write
      rescue *GONE
        close
      end

      def close = [@client, @server].compact.each(&:close)
    end
  end
end
