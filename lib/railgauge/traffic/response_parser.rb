# frozen_string_literal: true

require "llhttp"

module Railgauge
  module Traffic
    # Puts one response together from the pieces that arrive. The `on_` methods are called by llhttp.
    class ResponseParser < LLHttp::Delegate
      # @rbs @parser: LLHttp::Parser
      # @rbs @head: bool
      # @rbs @early_bytes: String?
      # @rbs @interim_count: Integer
      # @rbs @body: String?
      # @rbs @received_bytes: Integer
      # @rbs @announced_bytes: Integer
      # @rbs @in_body: bool
      # @rbs @complete: bool
      # @rbs @keep_alive: bool
      # @rbs @surplus: bool

      MAX_BYTES = 64 * 1024 * 1024 #: Integer
      NO_HEADERS = ResponseHeaders.new("") #: ResponseHeaders
      # The thread that hands a connection on then clears its buffer, which the next thread may be filling already.
      LOST_START = "with several threads, Puma 7 can lose the start of a reply on a kept connection; `keep_alive: false` avoids that" #: String

      attr_reader :status #: Integer
      attr_reader :headers #: ResponseHeaders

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
        @early_bytes = @body = nil
        @status = @interim_count = @received_bytes = @announced_bytes = 0
        @in_body = @complete = @keep_alive = @surplus = false
        @headers = NO_HEADERS
      end

      #: (String) -> void
      def <<(bytes)
        @received_bytes += bytes.bytesize
        @in_body ? @parser << bytes : read_head(bytes)
        raise NoResponse, "the response is over 64 MB" if @received_bytes > MAX_BYTES || @announced_bytes > MAX_BYTES
        raise NoResponse, "the reply is malformed: more follows the end of the response" if @surplus
      rescue LLHttp::Error => error
        reason = @complete ? "more follows the end of the response" : error.message.sub(/\A.*HPE_\w+ /, "")
        reason += "; it starts with #{bytes.byteslice(0, 16).inspect}" if @received_bytes == bytes.bytesize && @status.zero?
        @keep_alive = false
        raise NoResponse.new("the reply is malformed: #{reason}", hint: (LOST_START if @status.zero? && bytes.match?(/\A[\w-]+: /)))
      end

      # The server has closed the connection, which ends a body that has no stated length and cuts any other short.
      #: () -> void
      def finish
        @keep_alive = false
        raise NoResponse, "the server closed the connection without answering" if @received_bytes.zero?

        @complete = @in_body && !@headers["content-length"] && !@headers["transfer-encoding"]&.match?(/chunked/i)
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

      # llhttp does not know the request's method, and believes a Content-Length on a 304.
      #: () -> void
      def on_headers_complete
        @status = @parser.status_code
        return @interim_count += 1 if @status < 200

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

      private

      # The caller reuses its buffer, so whatever is kept must be a copy.
      #: (String) -> void
      def read_head(bytes)
        @parser << bytes
        text = @early_bytes&.concat(bytes) || bytes
        return @early_bytes ||= bytes.dup unless @in_body

        start = 0
        @interim_count.times { start = end_of_head(text, start) + 2 }
        @headers = ResponseHeaders.new(text[start, end_of_head(text, start) - start].to_s)
      end

      #: (String, Integer) -> Integer
      def end_of_head(text, start)
        blank_line = text.index("\r\n\r\n", start) or raise NoResponse, "the reply is malformed: its lines do not end in CRLF"
        blank_line + 2
      end
    end
  end
end
