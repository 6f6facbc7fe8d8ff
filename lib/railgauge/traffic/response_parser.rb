# frozen_string_literal: true

require "llhttp"

module Railgauge
  module Traffic
    # Puts one response together from the pieces that arrive. The `on_` methods are called by llhttp.
    class ResponseParser < LLHttp::Delegate
      # @rbs @parser: LLHttp::Parser
      # @rbs @head: bool
      # @rbs @name: String?
      # @rbs @value: String?
      # @rbs @body: String?
      # @rbs @received_bytes: Integer
      # @rbs @announced_bytes: Integer
      # @rbs @in_body: bool
      # @rbs @complete: bool
      # @rbs @keep_alive: bool
      # @rbs @surplus: bool

      MAX_BYTES = 64 * 1024 * 1024 #: Integer

      attr_reader :status #: Integer
      # By lower-case name. Repeats are joined by commas, but those of Set-Cookie by line breaks.
      attr_reader :headers #: Hash[String, String]

      #: () -> void
      def initialize
        super
        @parser = LLHttp::Parser.new(self, type: :response)
        start(head: false)
      end

      #: (head: bool) -> void
      def start(head:)
        @parser.reset
        @head = head
        @name = @value = @body = nil
        @status = @received_bytes = @announced_bytes = 0
        @in_body = @complete = @keep_alive = @surplus = false
        @headers = {}
      end

      #: (String) -> void
      def <<(bytes)
        @received_bytes += bytes.bytesize
        @parser << bytes
        raise NoResponse, "the response is over 64 MB" if @received_bytes > MAX_BYTES || @announced_bytes > MAX_BYTES
        raise NoResponse, "the reply is malformed: more follows the end of the response" if @surplus
      rescue LLHttp::Error => error
        reason = @complete ? "more follows the end of the response" : error.message.sub(/\A.*HPE_\w+ /, "")
        @keep_alive = false
        raise NoResponse, "the reply is malformed: #{reason}"
      end

      # The server has closed the connection, which ends a body that has no stated length and cuts any other short.
      #: () -> void
      def finish
        @keep_alive = false
        raise NoResponse, "the server closed the connection without answering" if @received_bytes.zero?

        @complete = @in_body && !@headers.key?("content-length") && !@headers["transfer-encoding"]&.match?(/chunked/i)
        raise NoResponse, "the server closed the connection in the middle of the response" unless @complete
      end

      #: () -> bool
      def complete? = @complete

      #: () -> bool
      def reusable? = @complete && @keep_alive && !@surplus

      #: () -> String
      def body = Compression.undo(@body || "".b, @headers["content-encoding"], max_bytes: MAX_BYTES)

      #: () -> void
      def on_message_begin
        @surplus = true if @complete
      end

      #: (String) -> void
      def on_header_field(text)
        @name = @name&.concat(text) || text
      end

      #: (String) -> void
      def on_header_value(text)
        @value = @value&.concat(text) || text
      end

      #: () -> void
      def on_header_value_complete
        name = (@name || +"").tap(&:downcase!).freeze
        value = (@value || +"").tap(&:rstrip!)
        earlier = @headers[name]
        value.prepend(earlier, (name == "set-cookie") ? "\n" : ", ") if earlier
        @headers[name] = value
        @name = @value = nil
      end

      # llhttp does not know the request's method, and believes a Content-Length on a 304.
      #: () -> void
      def on_headers_complete
        @status = @parser.status_code
        return @headers.clear if @status < 200

        @in_body = true
        @keep_alive = @parser.keep_alive?
        @complete = @head || @status == 204 || @status == 304
        @announced_bytes = @parser.content_length unless @complete
      end

      #: (String) -> void
      def on_body(bytes)
        @surplus = true if @complete
        @body = @body&.concat(bytes) || bytes
      end

      # An interim response, such as 103 Early Hints, is followed by the real one.
      #: () -> void
      def on_message_complete
        @complete = true if @in_body
      end
    end
  end
end
