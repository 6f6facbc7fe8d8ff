# frozen_string_literal: true

require "io/wait"
require "socket"

module Railgauge
  module System
    # TCP ports on this machine: free ones to listen on, and what some processes do with theirs.
    module Ports
      LOOPBACK = "127.0.0.1" #: String

      # All are held until the last is known, so no two are the same.
      #: (Integer) -> Array[Integer]
      def self.free(count)
        sockets = Array.new(count) { Socket.new(:INET, :STREAM) }
        begin
          sockets.each { |socket| socket.bind(Socket.sockaddr_in(0, LOOPBACK)) }
          sockets.map { |socket| socket.local_address.ip_port }
        ensure
          sockets.each(&:close)
        end
      end

      #: (Integer) -> bool
      def self.open?(port)
        TCPSocket.new(LOOPBACK, port).close
        true
      rescue Errno::ECONNREFUSED, Errno::ECONNRESET
        false
      end

      # Whether some process takes a connection in that time. One that ends with no request is closed as soon as it is
      # taken, and reaches no app.
      #: (Integer, seconds: Float) -> bool
      def self.accepts?(port, seconds:)
        socket = TCPSocket.new(LOOPBACK, port)
        begin
          socket.close_write
          socket.wait_readable(seconds) ? true : false
        ensure
          socket.close
        end
      rescue Errno::ECONNREFUSED, Errno::ECONNRESET, Errno::ENOTCONN
        false
      end

      # The remote ports of connections that these processes hold to anything but themselves.
      #: (Array[Integer]) -> Array[Integer]
      def self.outgoing(pids)
        listeners, connections = Platform.current.sockets(pids).partition(&:listening)
        own_ports = listeners.map(&:local_port)
        to_others = connections.reject do |connection|
          own_ports.include?(connection.local_port) || own_ports.include?(connection.remote_port)
        end
        to_others.map(&:remote_port).uniq.sort
      end

      # For each port that these processes listen on, whether only this machine can reach it.
      #: (Array[Integer]) -> Hash[Integer, bool]
      def self.listening(pids)
        listeners = Platform.current.sockets(pids).select(&:listening)
        listeners.group_by(&:local_port).transform_values { |on_port| on_port.all?(&:loopback) }
      end

      # How many connections to the port each process has accepted and still holds.
      #: (Array[Integer], Integer) -> Array[Integer]
      def self.accepted(pids, port)
        connections = Platform.current.sockets(pids).reject(&:listening)
        holders = connections.select { |connection| connection.local_port == port }.map(&:pid)
        pids.map { |pid| holders.count(pid) }
      end
    end
  end
end
