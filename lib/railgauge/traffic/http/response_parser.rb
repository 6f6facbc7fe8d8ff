# frozen_string_literal: true

require "llhttp"

module Railgauge
  module Traffic
    module Http
      # Puts one response together from the pieces that arrive. The `on_` methods are called by llhttp.
      class ResponseParser < LLHttp::Delegate
        MAX_BYTES = 64 * 1024 * 1024 #: Integer
        NO_HEADERS = ResponseHeaders.new("") #: ResponseHeaders
        SURPLUS = "more follows the end of the response" #: String
        # The thread that hands a connection on then clears its buffer, which the next thread may be filling already.
        LOST_START_HINT = "with several threads, Puma 7 can lose the start of a reply on a kept connection; " \
          "`keep_alive: false` avoids that" #: String

        attr_reader :status #: Integer
        attr_reader :headers #: ResponseHeaders

        # @rbs @parser: LLHttp::Parser
        # @rbs @answers_head_request: bool
        # @rbs @partial_head: String?
        # @rbs @interim_responses: Integer
        # @rbs @body: String?
        # @rbs @received_bytes: Integer
        # @rbs @announced_bytes: Integer
        # @rbs @in_body: bool
        # @rbs @complete: bool
        # @rbs @keep_alive: bool
        # @rbs @surplus: bool

        #: () -> void
        def initialize
          super
          @parser = LLHttp::Parser.new(self, type: :response)
          start(head: false)
        end

        # Forgets the last response. `head` says that the next one answers a HEAD request.
        #: (head: bool) -> void
        def start(head:)
          @parser.reset
          @answers_head_request = head
          @headers = NO_HEADERS
          @partial_head = @body = nil
          @status = @interim_responses = @received_bytes = @announced_bytes = 0
          @in_body = @complete = @keep_alive = @surplus = false
        end

        #: (String) -> void
        def <<(bytes)
          @received_bytes += bytes.bytesize
          @in_body ? @parser << bytes : read_head(bytes)
          raise NoResponse, "the response is over 64 MB" if @received_bytes > MAX_BYTES || @announced_bytes > MAX_BYTES
          raise malformed(SURPLUS) if @surplus
        rescue LLHttp::Error => error
          @keep_alive = false
          raise explain(error, bytes)
        end

        # The server has closed the connection, which ends a body that has no stated length and cuts any other short.
        #: () -> void
        def finish
          @keep_alive = false
          raise NoResponse, "the server closed the connection without answering" if @received_bytes.zero?

          @complete = @in_body && !states_its_end?
          raise NoResponse, "the server closed the connection in the middle of the response" unless @complete
        end

        #: () -> bool
        def complete? = @complete

        # Whether the connection can carry another request.
        #: () -> bool
        def reusable? = @complete && @keep_alive && !@surplus

        #: () -> String
        def body = Compression.undo(@body || "".b, @headers["content-encoding"], max_bytes: MAX_BYTES)

        # Otherwise every idle connection would keep its last body alive.
        #: () -> void
        def forget_body
          @body = nil
        end

        #: () -> void
        def on_message_begin
          @surplus = true if @complete
        end

        # llhttp does not know the request's method, and believes a Content-Length on a 304.
        #: () -> void
        def on_headers_complete
          @status = @parser.status_code
          if @status < 200
            @interim_responses += 1
            return
          end

          @in_body = true
          @keep_alive = @parser.keep_alive?
          @complete = @answers_head_request || @status == 204 || @status == 304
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

        #: (String) -> void
        def read_head(bytes)
          @parser << bytes
          text = @partial_head&.concat(bytes) || bytes
          unless @in_body
            # The caller reuses its buffer, so whatever is kept must be a copy.
            @partial_head ||= bytes.dup
            return
          end

          start = 0
          @interim_responses.times { start = blank_line_after(text, start) + 2 }
          length = blank_line_after(text, start) - start
          @headers = ResponseHeaders.new(text[start, length].to_s)
        end

        #: (String, Integer) -> Integer
        def blank_line_after(text, start)
          last_line_end = text.index("\r\n\r\n", start)
          raise malformed("its lines do not end in CRLF") unless last_line_end

          last_line_end + 2
        end

        #: () -> bool
        def states_its_end?
          return true if @headers["content-length"]

          @headers["transfer-encoding"].to_s.match?(/chunked/i)
        end

        #: (LLHttp::Error, String) -> NoResponse
        def explain(error, bytes)
          reason = @complete ? SURPLUS : error.message.sub(/\A.*HPE_\w+ /, "")
          return malformed(reason) unless @status.zero?

          first_piece = @received_bytes == bytes.bytesize
          reason += "; it starts with #{bytes.byteslice(0, 16).inspect}" if first_piece
          starts_with_header = bytes.match?(/\A[\w-]+: /)
          malformed(reason, hint: starts_with_header ? LOST_START_HINT : nil)
        end

        #: (String, ?hint: String?) -> NoResponse
        def malformed(reason, hint: nil) = NoResponse.new("the reply is malformed: #{reason}", hint:)
      end
    end
  end
end
