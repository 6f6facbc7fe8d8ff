# frozen_string_literal: true

require "io/wait"
require "socket"

module Railgauge
  module Traffic
    # A connection to a port on loopback, which times each exchange. Without keep-alive, connecting is timed too.
    class Connection
      # @rbs @port: Integer
      # @rbs @timeout_seconds: Float
      # @rbs @socket: Socket?
      # @rbs @parser: ResponseParser
      # @rbs @keep_alive: bool
      # @rbs @loop: EventLoop

      ADDRESS = "127.0.0.1" #: String
      READ_BYTES = 256 * 1024 #: Integer
      # One for all, since each piece is parsed before any other connection reads.
      BUFFER = String.new(capacity: READ_BYTES) #: String

      attr_reader :requests #: Integer
      attr_reader :first_reply_at #: Float?

      #: (port: Integer, timeout_seconds: Float, ?keep_alive: bool, ?loop: EventLoop) -> void
      def initialize(port:, timeout_seconds:, keep_alive: true, loop: EventLoop.new)
        @keep_alive = keep_alive
        @loop = loop
        @port = port
        @timeout_seconds = timeout_seconds
        @socket = nil
        @parser = ResponseParser.new
        @requests = 0
      end

      # Never sends twice: a request that met a closed connection may have been processed all the same.
      #: (Request, String) -> Response
      def exchange(request, bytes)
        @parser.start(head: request.verb == "HEAD")
        started = now unless @keep_alive
        socket = open_socket
        @requests += 1
        started ||= now
        write(socket, bytes, started + @timeout_seconds)
        finished = read(socket, started + @timeout_seconds)
        @first_reply_at ||= finished
        Response.new(request, @parser.status, @parser.headers, @parser.body, finished - started)
      rescue SystemCallError, IOError => error
        raise NoResponse, "the connection failed: #{error.message.sub(/ - .*/m, "").downcase}"
      ensure
        close unless @keep_alive && @parser.reusable?
      end

      #: () -> void
      def close
        @socket&.close
        @socket = nil
      end

      private

      # An idle connection has something to read only when the server has closed it.
      #: () -> Socket
      def open_socket
        close if @socket&.wait_readable(0)
        @socket || connect
      end

      #: () -> Socket
      def connect
        socket = @socket = Socket.new(:INET, :STREAM)
        socket.setsockopt(Socket::IPPROTO_TCP, Socket::TCP_NODELAY, 1)
        address = Socket.sockaddr_in(@port, ADDRESS)
        deadline = now + @timeout_seconds
        wait(socket, :writable, deadline) while socket.connect_nonblock(address, exception: false) == :wait_writable
        socket
      end

      #: (Socket, String, Float) -> void
      def write(socket, bytes, deadline)
        until (written = socket.write_nonblock(bytes, exception: false)) == bytes.bytesize
          bytes = bytes.byteslice(written..).to_s if written.is_a?(Integer)
          wait(socket, :writable, deadline)
        end
      end

      # Gives the time of the last byte. The clock is read before parsing, so a reply that comes whole is parsed untimed.
      #: (Socket, Float) -> Float
      def read(socket, deadline)
        last_byte_at = 0.0
        until @parser.complete?
          wait(socket, :readable, deadline)
          case socket.read_nonblock(READ_BYTES, BUFFER, exception: false)
          when nil then @parser.finish
          when String
            last_byte_at = now
            @parser << BUFFER
          end
        end
        last_byte_at
      end

      # The only place that blocks.
      #: (Socket, :readable | :writable, Float) -> void
      def wait(socket, state, deadline)
        left = deadline - now
        if @loop.running?
          return if @loop.wait(socket, state, deadline)
        elsif left.positive? && ((state == :readable) ? socket.wait_readable(left) : socket.wait_writable(left))
          return
        end

        raise NoResponse.new("no complete response within #{format("%g", @timeout_seconds)} s", timeout: true,
          hint: "the app hangs, or this request needs a longer timeout")
      end

      #: () -> Float
      def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)
    end
  end
end
