# frozen_string_literal: true

require "json"

module Railgauge
  module Traffic
    Http::Extension.load

    # What the app answered, as a scenario sees it.
    class Response
      REDIRECTS = [301, 302, 303, 307, 308].freeze #: Array[Integer]
      MEDIA_TYPE = %r{[\w.+-]+/[\w.+-]+} #: Regexp
      PATH_OF_HTTPS_URL = %r{\Ahttps://[^/]*([^?#]*)}i #: Regexp
      INPUTS = Html::TagSearch.new(/input/i) #: Html::TagSearch

      attr_reader :status #: Integer
      # As it came, from the status line on, since most of its headers are never read.
      attr_reader :head #: String
      # The body as binary, which can be searched without checking its encoding.
      attr_reader :bytes #: String
      attr_reader :seconds #: Float

      # @rbs @request: Request
      # @rbs @headers: Hash[String, String?]?
      # @rbs @body: String?
      # @rbs @json: Object?

      #: (Request, Integer, String, String, Float) -> void
      def initialize(request, status, head, bytes, seconds)
        @request = request
        @status = status
        @head = head
        @bytes = bytes
        @seconds = seconds
      end

      # Keys are in lower case, and `[]` takes any case.
      #: () -> Hash[String, String?]
      def headers = @headers ||= split_head

      # One header as bytes, without the cost of splitting the rest.
      #: (String) -> String?
      def header(lower_name) = RailgaugeHttp.header(@head, lower_name.to_s)

      #: () -> String
      def body = @body ||= System::Utf8.scrubbed(bytes)

      # The parser's own message is left out, because it quotes the body.
      #: () -> Object?
      def json
        @json ||= JSON.parse(body)
      rescue JSON::ParserError
        type = header("content-type")&.slice(MEDIA_TYPE) || "no stated type"
        raise WrongResponse,
          "expected JSON from #{@request}, got #{status} with #{bytes.bytesize} bytes of #{type} that do not parse"
      end

      # The first match in the body, or its first group. A page without one is a wrong response.
      #: (Regexp) -> String
      def find(pattern) = find_all(pattern).fetch(0)

      #: (Regexp) -> Array[String]
      def find_all(pattern)
        matches = body.scan(pattern).map { |match| Array(match).first.to_s }
        raise WrongResponse, "expected the body of #{@request} to contain #{pattern.inspect}" if matches.empty?
        return matches unless html?

        matches.map { |text| Html::Entities.decode(text) }
      end

      # The value of the first input of that name, such as a hidden `lock_version`.
      #: (String | Symbol) -> String
      def field(name)
        input = INPUTS.find_in(bytes) { |tag| tag["name"] == name.to_s }
        raise WrongResponse, "expected the page of #{@request} to have a field named #{name}" unless input

        input["value"] || ""
      end

      # A path that the next request can take, unless it leads to another host.
      #: () -> String?
      def location
        reference = header("location")
        return unless reference

        Target.resolve(System::Utf8.labelled(reference), from: @request.target, host: @request.headers.host)
      end

      # Whether its request only reads.
      #: () -> bool
      def safe? = @request.safe

      #: () -> bool
      def redirect? = REDIRECTS.include?(status)

      # Whether this is how `force_ssl` turns a request away: the same path again, over https.
      #: () -> bool
      def https_redirect?
        return false unless redirect? && @request.headers.scheme == "http"

        path = header("location")&.slice(PATH_OF_HTTPS_URL, 1)
        return false unless path

        path.chomp("/") == @request.path.chomp("/")
      end

      #: () -> bool
      def html?
        type = header("content-type")
        type.nil? || type.include?("html")
      end

      #: () -> String
      def inspect = "the response"

      private

      #: () -> Hash[String, String?]
      def split_head
        fields = Hash.new { |known, name| known.fetch(name.to_s.downcase, nil) } #: Hash[String, String?]
        @head.downcase.lines.drop(1).each do |line|
          name = line.partition(":").first
          value = header(name)
          fields[name] = value && System::Utf8.scrubbed(value)
        end
        fields
      end
    end
  end
end
