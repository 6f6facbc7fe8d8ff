# frozen_string_literal: true

require "socket"

module Railgauge
  module Traffic
    module Http
      # A connection to a port on loopback, which times each exchange. Without keep-alive, connecting is timed too.
      class Connection
        ADDRESS = "127.0.0.1" #: String
        READ_BYTES = 256 * 1024 #: Integer
        # One for all, since each piece is parsed before any other connection reads.
        BUFFER = String.new(capacity: READ_BYTES) #: String
        CAN_ACKNOWLEDGE = Socket.const_defined?(:TCP_QUICKACK) #: bool

        attr_reader :requests #: Integer
        attr_reader :first_reply_at #: Float?

        # @rbs @port: Integer
        # @rbs @timeout_seconds: Float
        # @rbs @keep_alive: bool
        # @rbs @event_loop: EventLoop
        # @rbs @socket: Socket?
        # @rbs @parser: ResponseParser

        #: (port: Integer, timeout_seconds: Float, keep_alive: bool, event_loop: EventLoop) -> void
        def initialize(port:, timeout_seconds:, keep_alive:, event_loop:)
          @port = port
          @timeout_seconds = timeout_seconds
          @keep_alive = keep_alive
          @event_loop = event_loop
          @socket = nil
          @parser = ResponseParser.new
          @requests = 0
        end

        # Never sends twice: a request that met a closed connection may have been processed all the same.
        #: (Request, String) -> Response
        def exchange(request, bytes)
          @parser.start(head: request.verb == "HEAD")
          started_at = now unless @keep_alive
          socket = open_socket
          @requests += 1
          started_at ||= now

          deadline = started_at + @timeout_seconds
          write(socket, bytes, deadline)
          finished_at = read(socket, deadline)
          @first_reply_at ||= finished_at
          # A pause may set the loop's clock back a little.
          seconds = (finished_at > started_at) ? finished_at - started_at : 0.0
          Response.new(request, @parser.status, @parser.headers, @parser.body, seconds)
        rescue SystemCallError, IOError => error
          raise NoResponse, "the connection failed: #{reason_for(error)}"
        ensure
          @parser.forget_body
          close unless @keep_alive && @parser.reusable?
        end

        # If that fails, the next exchange tries again, and tells why.
        #: () -> void
        def open
          open_socket
        rescue SystemCallError, NoResponse
          close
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
          socket = Socket.new(:INET, :STREAM)
          @socket = socket
          socket.setsockopt(Socket::IPPROTO_TCP, Socket::TCP_NODELAY, 1)
          address = Socket.sockaddr_in(@port, ADDRESS)
          deadline = now + @timeout_seconds
          while socket.connect_nonblock(address, exception: false) == :wait_writable
            time_out unless @event_loop.wait_writable(socket, deadline)
          end
          socket
        end

        #: (Socket, String, Float) -> void
        def write(socket, bytes, deadline)
          written = socket.write_nonblock(bytes, exception: false)
          until written == bytes.bytesize
            bytes = bytes.byteslice(written..).to_s if written.is_a?(Integer)
            time_out unless @event_loop.wait_writable(socket, deadline)
            written = socket.write_nonblock(bytes, exception: false)
          end
        end

        # Gives the time of the last byte. The clock is read first, so a reply that comes whole is parsed untimed.
        #: (Socket, Float) -> Float
        def read(socket, deadline)
          last_byte_at = 0.0
          until @parser.complete?
            time_out unless @event_loop.wait_readable(socket, deadline)
            case socket.read_nonblock(READ_BYTES, BUFFER, exception: false)
            when nil
              @parser.finish
            when String
              last_byte_at = now
              @parser << BUFFER
              acknowledge(socket) unless @parser.complete?
            end
          end
          last_byte_at
        end

        # A server that leaves Nagle's algorithm on, as WEBrick does, holds the rest of a reply back until its start
        # is acknowledged, and on a kept connection the kernel would put that off for 40 ms.
        #: (Socket) -> void
        def acknowledge(socket)
          socket.setsockopt(Socket::IPPROTO_TCP, Socket::TCP_QUICKACK, 1) if CAN_ACKNOWLEDGE
        end

        #: () -> bot
        def time_out
          raise NoResponse.new(
            "no complete response within #{format("%g", @timeout_seconds)} s",
            timeout: true, hint: "the app hangs, or this request needs a longer timeout"
          )
        end

        # Ruby adds the system call and the address after a dash.
        #: (Exception) -> String
        def reason_for(error) = error.message.sub(/ - .*/m, "").downcase

        #: () -> Float
        def now = @event_loop.now
      end
    end
  end
end
