# frozen_string_literal: true

require "json"

module Railgauge
  module Traffic
    # What the app answered, as a scenario sees it.
    class Response
      # @rbs @request: Request
      # @rbs @body: String?
      # @rbs @json: untyped

      REDIRECTS = [301, 302, 303, 307, 308].freeze #: Array[Integer]
      ANY_CASE = proc { |headers, name| headers.fetch(name.to_s.downcase, nil) } #: untyped

      attr_reader :status #: Integer
      # Keys are in lower case, and `[]` takes any case.
      attr_reader :headers #: Hash[String, String]
      # The body as binary, which can be searched without checking its encoding.
      attr_reader :bytes #: String
      attr_reader :seconds #: Float

      #: (Request, Integer, Hash[String, String], String, Float) -> void
      def initialize(request, status, headers, bytes, seconds)
        @request = request
        @status = status
        @headers = headers
        @bytes = bytes
        @seconds = seconds
        headers.default_proc = ANY_CASE
      end

      #: () -> String
      def body = @body ||= bytes.dup.force_encoding(Encoding::UTF_8).scrub

      # The parser's own message is left out, because it quotes the body.
      #: () -> untyped
      def json
        @json ||= JSON.parse(body)
      rescue JSON::ParserError
        type = headers["content-type"]&.[](%r{[\w.+-]+/[\w.+-]+}) || "no stated type"
        raise WrongResponse, "expected JSON from #{@request}, got #{status} with #{bytes.bytesize} bytes of #{type} that do not parse"
      end

      # A path that the next request can take, unless it leads to another host.
      #: () -> String?
      def location
        header = headers["location"] or return

        Target.resolve(header.dup.force_encoding(Encoding::UTF_8), from: @request.target, host: @request.headers.host)
      end

      #: () -> bool
      def redirect? = REDIRECTS.include?(status)

      # Whether this is how `force_ssl` turns a request away: the same path again, over https.
      #: () -> bool
      def https_redirect?
        return false unless redirect? && @request.headers.scheme == "http"

        url = headers["location"]&.match(%r{\Ahttps://[^/]*([^?#]*)}i)
        !url.nil? && url[1].to_s.chomp("/") == @request.path.chomp("/")
      end

      #: () -> bool
      def html?
        type = headers.fetch("content-type", nil)
        type.nil? || type.include?("html")
      end

      #: () -> String
      def inspect = "the response"
    end
  end
end
