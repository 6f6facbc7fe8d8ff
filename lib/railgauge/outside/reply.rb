# frozen_string_literal: true

require "net/http/status"
require "zlib"

module Railgauge
  module Outside
    # What a service answers, and how long it takes.
    class Reply < Value
      # The server of answers sends its own.
      FRAMING = %w[content-length transfer-encoding connection keep-alive trailer upgrade].freeze #: Array[String]
      WITHOUT_BODY = [204, 304].freeze #: Array[Integer]
      MOST_BYTES = 16 * 1024 * 1024 #: Integer

      defaults status: 200, headers: {}, body: "", seconds: 0.0, connecting_seconds: 0.0

      attr_reader :status #: Integer
      # By their names in lower case. With "content-encoding" as gzip, the body is compressed as it is sent.
      attr_reader :headers #: Hash[String, Array[String]]
      attr_reader :body #: String
      # From the request to the end of the response.
      attr_reader :seconds #: Float
      # What a new connection takes besides, with its TLS.
      attr_reader :connecting_seconds #: Float

      # The response as it is sent.
      #: (gzip: bool, head: bool, last: bool) -> String
      def bytes(gzip:, head:, last:)
        compressed = headers["content-encoding"] == ["gzip"]
        fields = headers.except(*FRAMING)
        fields = fields.except("content-encoding") if compressed && !gzip
        content = (compressed && gzip) ? Zlib.gzip(body) : body
        content = "" if WITHOUT_BODY.include?(status)
        fields = fields.merge({"content-length" => [length_of(content, head:)]})
        fields = fields.merge({"connection" => ["close"]}) if last
        lines = fields.flat_map { |name, values| values.map { |value| "#{name}: #{value}\r\n".b } }
        "HTTP/1.1 #{status} #{reason}\r\n".b + lines.join + "\r\n" + (head ? "" : content.b)
      end

      private

      #: (String, head: bool) -> String
      def length_of(content, head:) = (headers["content-length"]&.first if head) || content.bytesize.to_s

      #: () -> String
      def reason = Net::HTTP::STATUS_CODES.fetch(status, "Unknown")
    end
  end
end
