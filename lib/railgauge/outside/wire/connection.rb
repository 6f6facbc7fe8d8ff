# frozen_string_literal: true

require "io/wait"
require "json"
require "openssl"
require "socket"

module Railgauge
  module Outside
    module Wire
      # Serves one connection that the probe has led here: its notes, then TLS if the client starts that, then calls.
      class Connection
        # The first byte of a note from the probe, and of a TLS handshake.
        NOTE = "\0" #: String
        HANDSHAKE = "\x16" #: String
        MOST_NOTE_BYTES = 4 * 1024 * 1024 #: Integer
        LINGER_SECONDS = 1.0 #: Float
        CHUNK_BYTES = 65_536 #: Integer

        # @rbs @socket: Socket
        # @rbs @stream: Socket | OpenSSL::SSL::SSLSocket
        # @rbs @server: Server
        # @rbs @caller: Caller
        # @rbs @notes: Hash[String, tree]
        # @rbs @parser: RequestParser
        # @rbs @handshake_seconds: Float?

        #: (Socket, Server) -> void
        def initialize(socket, server)
          @socket = @stream = socket
          @server = server
          @notes = {}
          @caller = Caller.new
          @handshake_seconds = nil
        end

        #: () -> void
        def serve
          @socket.setsockopt(:TCP, :NODELAY, 1)
          start_stream
          nil while serve_request
          linger
        rescue IOError, SystemCallError, OpenSSL::SSL::SSLError, LLHttp::Error, JSON::ParserError
          nil
        ensure
          @socket.close
        end

        private

        #: () -> void
        def start_stream
          read_note while next_byte == NOTE
          raise IOError, "not from a trial" unless @caller.token == @server.token

          start_tls if next_byte == HANDSHAKE
          @parser = RequestParser.new { @stream.write("HTTP/1.1 100 Continue\r\n\r\n") }
        end

        #: () -> String?
        def next_byte = @socket.recv(1, Socket::MSG_PEEK)

        #: () -> void
        def read_note
          size = @socket.recv(5, Socket::MSG_WAITALL).to_s.unpack1("xN").to_i
          raise IOError, "not a note" if size > MOST_NOTE_BYTES

          text = "".b
          text << @socket.readpartial(size - text.bytesize) while text.bytesize < size
          @caller = Caller.from_stored(@notes.merge!(JSON.parse(System::Utf8.scrubbed(text))))
          @handshake_seconds = System::Clock.now - @caller.began_at
        end

        #: () -> void
        def start_tls
          @stream = OpenSSL::SSL::SSLSocket.new(@socket, @server.certificates.context_for(@caller.host)).accept
          @handshake_seconds = System::Clock.now - @caller.began_at
        end

        # Closing with a request unread would reset the connection, and the client could lose its response.
        #: () -> void
        def linger
          @stream.close unless @stream.equal?(@socket)
          @socket.close_write
          @socket.readpartial(CHUNK_BYTES) while @socket.wait_readable(LINGER_SECONDS)
        end

        # Whether more may follow.
        #: () -> bool
        def serve_request
          receive(nil) while @parser.requests.empty?
          request = @parser.requests.fetch(0)
          return open_tunnel(request.target) if request.verb == "CONNECT"

          call = call_of(request)
          reply = @server.responder.reply_to(call, @caller)
          return refuse(reply) if reply.is_a?(Unanswered)

          last = request.last || !@server.responder.keeps_connections?
          deliver(@server.bytes_of(reply, call, last:), at: due_at(request, reply))
          @parser.requests.shift
          !last
        end

        # To a client that goes through a proxy, this server is the proxy too.
        #: (String) -> bool
        def open_tunnel(address)
          host, _colon, port = System::Utf8.scrubbed(address).rpartition(":")
          go_on_to(host, port.to_i)
          @stream.write("HTTP/1.1 200 OK\r\n\r\n")
          start_stream
          true
        end

        #: (RequestParser::Request) -> Call
        def call_of(request)
          proxied = Url::FORM.match(request.target)
          origin = proxied ? "#{proxied[:scheme]}://#{proxied[:host]}" : origin_of(request)
          target = proxied ? proxied[:target].to_s : request.target
          call = Call.of(request.verb, origin, target, headers: request.headers, body: request.body)
          go_on_to(call.url.host, call.url.port) if proxied
          call
        end

        # The fence has judged the proxy, and not this host.
        #: (String, Integer) -> void
        def go_on_to(host, port)
          @caller = Caller.from_stored(@notes.merge!({"host" => host.delete("[]"), "port" => port, "open" => false}))
        end

        #: (RequestParser::Request) -> String
        def origin_of(request)
          named = request.headers["host"].to_s[/\A(?:\[[\h:.]+\]|[\w.-]+)/]
          "#{@stream.equal?(@socket) ? "http" : "https"}://#{named || @caller.host}:#{@caller.port}"
        end

        # The first call on a connection also waits for that, less the time that connecting here has taken.
        #: (RequestParser::Request, Reply) -> Float
        def due_at(request, reply)
          handshake_seconds = @handshake_seconds
          @handshake_seconds = nil
          request.arrived_at + reply.seconds + (handshake_seconds ? reply.connecting_seconds - handshake_seconds : 0.0)
        end

        # It reads meanwhile, so that calls which are sent together also wait together.
        #: (String, at: Float) -> void
        def deliver(bytes, at:)
          while (seconds_left = at - System::Clock.now).positive?
            receive(seconds_left)
          end
          @stream.write(bytes)
        end

        #: (Float?) -> void
        def receive(seconds)
          bytes = @stream.read_nonblock(CHUNK_BYTES, exception: false)
          raise EOFError unless bytes

          bytes.is_a?(String) ? @parser << bytes : @socket.wait_readable(seconds)
        end

        #: (Unanswered) -> bool
        def refuse(unanswered)
          @stream.write(@server.token + unanswered.line)
          false
        end
      end
    end
  end
end
