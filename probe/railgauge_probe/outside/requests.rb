# frozen_string_literal: true

module RailgaugeProbe
  module Outside
    # Finds the requests in what a client writes to one connection.
    class Requests
      HEAD_END = "\r\n\r\n"
      LAST_CHUNK = "\r\n0\r\n\r\n"
      HTTP2_PREFACE = "PRI * HTTP/2.0\r\n\r\n"
      # What follows the preface's first lines.
      HTTP2_GREETING_BYTES = 6
      FRAME_HEAD_BYTES = 9
      HEADERS_FRAME = 1
      MOST_HEAD_BYTES = 64 * 1024

      # The block gets each whole request's head, and as much of its body as is to be kept. In HTTP/2 both are nil.
      def initialize(kept_bytes, &found)
        @kept_bytes = kept_bytes
        @found = found
        @pending = "".b
        @state = :take_head
      end

      def <<(bytes)
        bytes = send(@state, bytes) until bytes.empty? || !http?
      end

      # False once it has turned out to be another protocol.
      def http?
        !@state.nil?
      end

      private

      # Each of these gives the bytes that it has left.
      def take_head(bytes)
        head, blank_line, rest = (@pending << bytes).partition(HEAD_END)
        @state = nil if head !~ /\A[A-Z]*(?: |\z)/n || head.bytesize > MOST_HEAD_BYTES
        return "" if blank_line.empty? || !http?

        @pending = "".b
        (head + blank_line == HTTP2_PREFACE) ? skip(HTTP2_GREETING_BYTES) : start_body(head)
        rest
      end

      def start_body(head)
        @head = head
        @body = "".b
        @left = head[/^content-length: *(\d+)/in, 1].to_i
        @pending << "\r\n" if (chunked = head =~ /^transfer-encoding:.*chunked/in)
        @state = chunked ? :take_chunks : :take_body
        finish if !chunked && @left.zero?
      end

      def take_body(bytes)
        part = bytes.byteslice(0, @left)
        keep(part)
        @left -= part.bytesize
        finish if @left.zero?
        bytes.byteslice(part.bytesize..-1)
      end

      def take_chunks(bytes)
        keep(bytes)
        @pending << bytes
        ended = @pending.end_with?(LAST_CHUNK)
        @pending = ended ? "".b : @pending.byteslice(-LAST_CHUNK.bytesize..-1) || @pending
        finish(@body.gsub(/(?:\A|\r\n)\h+\r\n/n, "").chomp) if ended
        ""
      end

      def take_frame(bytes)
        part = bytes.byteslice(0, FRAME_HEAD_BYTES - @pending.bytesize)
        if (@pending << part).bytesize == FRAME_HEAD_BYTES
          high, low, type = @pending.unpack("CnC")
          @found.call(nil, nil) if type == HEADERS_FRAME
          @pending = "".b
          skip((high << 16) + low)
        end
        bytes.byteslice(part.bytesize..-1)
      end

      def skip(count)
        @left = count
        @state = count.zero? ? :take_frame : :take_payload
      end

      def take_payload(bytes)
        count = [@left, bytes.bytesize].min
        skip(@left - count)
        bytes.byteslice(count..-1)
      end

      def keep(bytes)
        @body << bytes.byteslice(0, @kept_bytes - @body.bytesize)
      end

      # A tunnel through a proxy is no call of its own.
      def finish(body = @body)
        @state = :take_head
        @found.call(@head, body) unless @head.start_with?("CONNECT ")
      end
    end
  end
end
