# frozen_string_literal: true

require "socket"

module Railgauge
  # An HTTP server on loopback that records each request and answers with whatever bytes its block returns.
  # The block may also return a list of pieces to write one by one, in which :close and :reset end the connection.
  class MockServer
    Received = Struct.new(:verb, :target, :headers, :body, :raw, :connection)

    attr_reader :received

    def self.reply(body = "ok", status: 200, headers: {})
      fields = {"Content-Type" => "text/html; charset=utf-8", "Content-Length" => body.bytesize}.merge(headers)
      lines = fields.flat_map { |name, values| Array(values).map { |value| "#{name}: #{value}\r\n" } }
      "HTTP/1.1 #{status} Status\r\n#{lines.join}\r\n".b + body.b
    end

    def initialize(nagle: false, &answer)
      @nagle = nagle
      @answer = answer
      @listener = TCPServer.new("127.0.0.1", 0)
      @received = []
      @threads = []
      @acceptor = Thread.new { accept_connections }
    end

    def port = @port ||= @listener.addr[1]

    # Closes every open connection, as a server does with idle ones.
    def hang_up
      Thread.pass until @threads.size >= @received.map(&:connection).max.to_i
      @threads.each(&:kill).each(&:join)
    end

    def stop
      @acceptor.kill.join
      @threads.each(&:kill).each(&:join)
      @listener.close
    end

    private

    # Connections are numbered from 1.
    def accept_connections
      1.step do |number|
        socket = @listener.accept
        @threads << Thread.new { serve(socket, number) }
      end
    end

    def serve(socket, number)
      socket.binmode.setsockopt(Socket::IPPROTO_TCP, Socket::TCP_NODELAY, !@nagle)
      while (head = socket.gets("\r\n\r\n"))
        request = read_request(head, socket, number)
        @received << request
        pieces = Array(@answer.call(request))
        break unless pieces.all? { |piece| deliver(piece, socket) }
      end
    rescue Errno::EPIPE, Errno::ECONNRESET
      # The client hangs up on a reply that it refuses.
    ensure
      socket.close
    end

    def read_request(head, socket, number)
      line, *fields = head.split("\r\n")
      headers = fields.to_h { |field| field.split(": ", 2) }
      body = socket.read(headers["Content-Length"].to_i)
      verb, target = line.split
      Received.new(verb, target, headers, body, head + body, number)
    end

    # Whether the connection stays open.
    def deliver(piece, socket)
      socket.setsockopt(Socket::Option.linger(true, 0)) if piece == :reset
      piece.is_a?(String) && socket.write(piece)
    end
  end
end
