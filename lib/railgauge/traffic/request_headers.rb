# frozen_string_literal: true

module Railgauge
  module Traffic
    # The headers that a browser would send, under those that the scenario gives.
    class RequestHeaders
      # @rbs @given: Hash[String, [String, String?]]
      # @rbs @lines: Hash[Symbol, String]

      # Without the port, so that variants on different ports get the same bytes.
      HOST = "localhost" #: String
      HTML = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8" #: String
      CONTENT_TYPES = {
        form: "application/x-www-form-urlencoded", json: "application/json", multipart: "multipart/form-data; boundary=#{Form::BOUNDARY}"
      }.freeze #: Hash[Symbol, String]
      NAME = /\A[\w!#$%&'*+.^`|~-]+\z/ #: Regexp
      # A wrong length would make the server read one request as two.
      FRAMING = %w[content-length transfer-encoding].freeze #: Array[String]
      HARMLESS = /\A(host|origin|connection|accept.*|content-type|x-forwarded-.*)\z/ #: Regexp

      # The host and scheme that the app believes it is serving.
      attr_reader :host #: String
      attr_reader :scheme #: String

      #: (untyped) -> Hash[String, String?]
      def self.check(fields)
        raise InputError, "headers must be a Hash of names and values, not #{fields.class}" unless fields.is_a?(Hash)

        fields.to_h do |key, value|
          name = key.to_s
          raise InputError, "a header's name must be letters, digits and dashes, with no colon or line break" unless NAME.match?(name.b)
          raise InputError, "the header #{name} has a line break or control character" if value.to_s.b.match?(/[\x00-\x08\x0a-\x1f\x7f]/)
          raise InputError, "the header #{name} follows from the body and cannot be set" if FRAMING.include?(name.downcase)

          [name, value&.to_s]
        end
      end

      #: (Hash[String, String?]) -> void
      def initialize(fields)
        @given = {}
        fields.each { |name, value| @given[name.downcase] = [name, value] }
        @host = value("x-forwarded-host") || value("host") || HOST
        @scheme = value("x-forwarded-proto")&.[](/\w+/)&.downcase || "http"
        @lines = {}
      end

      #: (untyped) -> RequestHeaders
      def merge(fields) = RequestHeaders.new((@given.values + RequestHeaders.check(fields).to_a).to_h)

      #: (String) -> bool
      def given?(lower_name) = @given.key?(lower_name)

      # The header lines for a kind of request: :read, or a write whose body is :form, :multipart, :json or :empty.
      #: (Symbol) -> String
      def lines(kind)
        @lines[kind] ||= begin
          fields = defaults(kind).reject { |name, _| given?(name.downcase) }.merge(@given.values.to_h)
          fields.filter_map { |name, value| "#{name}: #{value}\r\n".b if value }.join.b.freeze
        end
      end

      #: () -> Array[String]
      def secrets = @given.keys.grep_v(HARMLESS).flat_map { |name| value(name).to_s.scrub.split(/[ ;=]+/) }

      private

      #: (String) -> String?
      def value(lower_name) = @given[lower_name]&.last

      #: (Symbol) -> Hash[String, String?]
      def defaults(kind)
        fields = {
          "Host" => HOST, "User-Agent" => "Mozilla/5.0 (compatible; Railgauge/#{VERSION})",
          "Accept" => (kind == :json) ? "application/json" : HTML
        } #: Hash[String, String?]
        return fields if kind == :read

        fields.merge("Origin" => "#{scheme}://#{host}", "Sec-Fetch-Site" => "same-origin", "Content-Type" => CONTENT_TYPES[kind])
      end
    end
  end
end
