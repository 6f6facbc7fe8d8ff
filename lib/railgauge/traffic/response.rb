# frozen_string_literal: true

require "json"

module Railgauge
  module Traffic
    # What the app answered, as a scenario sees it.
    class Response
      # @rbs @request: Request
      # @rbs @fields: ResponseHeaders
      # @rbs @headers: Hash[String, String?]?
      # @rbs @body: String?
      # @rbs @json: untyped

      REDIRECTS = [301, 302, 303, 307, 308].freeze #: Array[Integer]

      attr_reader :status #: Integer
      # The body as binary, which can be searched without checking its encoding.
      attr_reader :bytes #: String
      attr_reader :seconds #: Float

      #: (Request, Integer, ResponseHeaders, String, Float) -> void
      def initialize(request, status, fields, bytes, seconds)
        @request = request
        @status = status
        @fields = fields
        @bytes = bytes
        @seconds = seconds
      end

      # Keys are in lower case, and `[]` takes any case.
      #: () -> Hash[String, String?]
      def headers = @headers ||= @fields.to_h

      # One header as bytes, without the cost of splitting the rest.
      #: (String) -> String?
      def header(lower_name) = @fields[lower_name]

      #: () -> String
      def body = @body ||= bytes.dup.force_encoding(Encoding::UTF_8).scrub

      # The parser's own message is left out, because it quotes the body.
      #: () -> untyped
      def json
        @json ||= JSON.parse(body)
      rescue JSON::ParserError
        type = header("content-type")&.[](%r{[\w.+-]+/[\w.+-]+}) || "no stated type"
        raise WrongResponse, "expected JSON from #{@request}, got #{status} with #{bytes.bytesize} bytes of #{type} that do not parse"
      end

      # The first match in the body, or its first group. A page without one is a wrong response.
      #: (Regexp) -> String
      def find(pattern) = find_all(pattern).fetch(0)

      #: (Regexp) -> Array[String]
      def find_all(pattern)
        found = body.scan(pattern).map { |match| Array(match).first.to_s }
        raise WrongResponse, "expected the body of #{@request} to contain #{pattern.inspect}" if found.empty?

        html? ? found.map { |text| Markup.unescape(text) } : found
      end

      # The value of the first input of that name, such as a hidden `lock_version`.
      #: (String | Symbol) -> String
      def field(name)
        input = body.scan(/<input\s[^>]*>/i).lazy.map { |tag| Markup.attributes(tag.to_s) }.find { |attributes| attributes["name"] == name.to_s }
        input ? input.fetch("value", "") : raise(WrongResponse, "expected the page of #{@request} to have a field named #{name}")
      end

      # A path that the next request can take, unless it leads to another host.
      #: () -> String?
      def location
        text = header("location") or return

        Target.resolve(text.force_encoding(Encoding::UTF_8), from: @request.target, host: @request.headers.host)
      end

      #: () -> bool
      def redirect? = REDIRECTS.include?(status)

      # Whether this is how `force_ssl` turns a request away: the same path again, over https.
      #: () -> bool
      def https_redirect?
        return false unless redirect? && @request.headers.scheme == "http"

        url = header("location")&.match(%r{\Ahttps://[^/]*([^?#]*)}i)
        !url.nil? && url[1].to_s.chomp("/") == @request.path.chomp("/")
      end

      #: () -> bool
      def html?
        type = header("content-type")
        type.nil? || type.include?("html")
      end

      #: () -> String
      def inspect = "the response"
    end
  end
end
