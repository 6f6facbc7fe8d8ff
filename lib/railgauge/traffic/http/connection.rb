# frozen_string_literal: true

require "socket"

module Railgauge
  module Traffic
    module Http
      # A connection to a port on loopback, which times each exchange. Without keep-alive, connecting is timed too.
      class Connection
        ADDRESS = "127.0.0.1" #: String

        attr_reader :requests #: Integer
        attr_reader :first_reply_at #: Float?

        # @rbs @port: Integer
        # @rbs @timeout_seconds: Float
        # @rbs @keep_alive: bool
        # @rbs @event_loop: EventLoop
        # @rbs @socket: Socket?
        # @rbs @parser: ResponseParser
        # @rbs @reusable: bool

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
          @reusable = false
          socket = @socket
          connecting = 0.0
          # An idle connection has something to read only when the server has closed it.
          socket, connecting = reconnect unless socket && RailgaugeHttp.quiet?(socket)
          @requests += 1
          seconds = if @event_loop.running
            exchange_in_loop(socket, bytes, request.head, @timeout_seconds - connecting)
          else
            RailgaugeHttp.exchange(socket, bytes, @parser, request.head, @timeout_seconds - connecting)
          end
          time_out unless seconds

          @first_reply_at ||= now
          @reusable = @keep_alive && @parser.reusable?
          @parser.take(Response, request, connecting + seconds)
        rescue SystemCallError, IOError => error
          raise NoResponse, "the connection failed: #{reason_for(error)}"
        ensure
          close unless @reusable
        end

        # If that fails, the next exchange tries again, and tells why.
        #: () -> void
        def open
          socket = @socket
          reconnect unless socket && RailgaugeHttp.quiet?(socket)
        rescue SystemCallError, NoResponse
          close
        end

        #: () -> void
        def close
          @socket&.close
          @socket = nil
        end

        private

        # With the seconds that count in the request's time.
        #: () -> [Socket, Float]
        def reconnect
          close
          started_at = now
          [connect, @keep_alive ? 0.0 : [now - started_at, 0.0].max]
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

        # Gives the seconds to the last byte, or nil past the timeout.
        #: (Socket, String, bool, Float) -> Float?
        def exchange_in_loop(socket, bytes, head, timeout_seconds)
          paused_before = @event_loop.paused_seconds
          deadline = now + timeout_seconds
          seconds = RailgaugeHttp.exchange(socket, bytes, @parser, head, timeout_seconds) do |writing|
            writing ? @event_loop.wait_writable(socket, deadline) : @event_loop.wait_readable(socket, deadline)
          end
          # A pause may set the loop's clock back a little.
          seconds && [seconds - (@event_loop.paused_seconds - paused_before), 0.0].max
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
