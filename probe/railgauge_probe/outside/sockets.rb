# frozen_string_literal: true

require_relative "../fence/lookup_judge"
require_relative "../fence/socket_address"
require_relative "line"
require_relative "routes"

module RailgaugeProbe
  # Answers and counts the calls that a program makes to other services. It works on Ruby's sockets, so every client
  # runs its own code as it does when deployed, and none is patched.
  module Outside
    # Stands in front of the fence at each method that connects, and gives the sockets of web clients a Line.
    module Sockets
      # What a fiber keeps while `Socket.tcp` connects for it.
      DIALLING = :railgauge_dialling

      def self.install
        Fence::LookupJudge.install if Routes::PORT
        Fence::Hook.before(TCPSocket, [:initialize], "Outside::Sockets.open_tcp")
        Fence::Hook.before(Socket.singleton_class, [:tcp], "Outside::Sockets.dial")
        Fence::Hook.before(Socket, [:connect, :connect_nonblock], "Outside::Sockets.connect")
      end

      def self.open_tcp(socket, arguments)
        line = line_to(arguments[0], arguments[1])
        return yield unless line

        arguments[0, 2] = [Routes::HOST, Routes::PORT] if line.answered?
        result = yield
        line.attach(socket)
        result
      end

      # The socket is made within, and comes to `connect`.
      def self.dial(_receiver, arguments)
        line = line_to(arguments[0], arguments[1])
        return yield unless line

        arguments[0, 2] = [Routes::HOST, Routes::PORT] if line.answered?
        begin
          Thread.current[DIALLING] = line
          yield
        ensure
          Thread.current[DIALLING] = nil
        end
      end

      def self.connect(socket, arguments)
        return yield if !Fence::Hook.in_main_ractor? || Line.of(socket)

        line = dialled_line(arguments.first)
        return yield unless line
        return connect_to_answers(socket, line) if line.answered?

        line.attach(socket)
        yield
      end

      # Loopback connects at once, so even a client that would not wait can be told that it is done.
      def self.connect_to_answers(socket, line)
        host = socket.local_address.ipv6? ? "::ffff:#{Routes::HOST}" : Routes::HOST
        Line.hand(socket, line)
        socket.connect(Socket.sockaddr_in(Routes::PORT, host))
        line.attach(socket)
        0
      end

      def self.dialled_line(address)
        port, host = Fence::SocketAddress.port_and_host_in(address)
        dialling = Thread.current[DIALLING]
        return dialling if dialling && port == (dialling.answered? ? Routes::PORT : dialling.port)

        line_to(host, port) if host
      end

      def self.line_to(host, port)
        return unless Fence::Hook.in_main_ractor? && port.to_s =~ /\A\d+\z/

        route = Routes.of(host.to_s, port.to_i)
        Line.new(host.to_s, port.to_i, route == :answered) if route
      end
      private_class_method :connect_to_answers, :dialled_line, :line_to
    end
  end
end
