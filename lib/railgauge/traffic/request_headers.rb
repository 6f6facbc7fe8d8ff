# frozen_string_literal: true

module Railgauge
  module Traffic
    # The headers that a browser would send, under those that the scenario gives.
    class RequestHeaders
      # What a request carries. A read has `:none`, and a write without a body is `:empty`.
      # @rbs!
      #   type content = :none | :empty | :form | :multipart | :json

      # Without the port, so that variants on different ports get the same bytes.
      HOST = "localhost" #: String
      USER_AGENT = "Mozilla/5.0 (compatible; Railgauge/#{VERSION})".freeze #: String
      ACCEPT_HTML = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8" #: String
      CONTENT_TYPES = {
        form: "application/x-www-form-urlencoded",
        json: "application/json",
        multipart: Http::Multipart::CONTENT_TYPE
      }.freeze #: Hash[Symbol, String]

      VALID_NAME = /\A[\w!#$%&'*+.^`|~-]+\z/ #: Regexp
      CONTROL_CHARACTER = /[\x00-\x08\x0a-\x1f\x7f]/ #: Regexp
      # A wrong length would make the server read one request as two.
      FRAMING = %w[content-length transfer-encoding].freeze #: Array[String]
      NEVER_SECRET = /\A(host|origin|connection|accept.*|content-type|x-forwarded-.*)\z/ #: Regexp

      # The host and scheme that the app believes it is serving.
      attr_reader :host #: String
      attr_reader :scheme #: String

      # Both are by the name in lower case: the name as it was last spelled, and its value.
      # @rbs @spellings: Hash[String, String]
      # @rbs @values: Hash[String, String?]
      # @rbs @lines: Hash[content, String]

      # Gives a scenario's headers as text. A nil stays, since it removes a default.
      #: (Request::argument) -> Hash[String, String?]
      def self.check(fields)
        raise InputError, "headers must be a Hash of names and values, not #{fields.class}" unless fields.is_a?(Hash)

        fields.to_h do |name, value|
          check_field(name.to_s, value.to_s)
          [name.to_s, value&.to_s]
        end
      end

      #: (String, String) -> void
      def self.check_field(name, value)
        if !VALID_NAME.match?(name.b)
          raise InputError, "a header's name must be letters, digits and dashes, with no colon or line break"
        elsif CONTROL_CHARACTER.match?(value.b)
          raise InputError, "the header #{name} has a line break or control character"
        elsif FRAMING.include?(name.downcase)
          raise InputError, "the header #{name} follows from the body and cannot be set"
        end
      end
      private_class_method :check_field

      #: (Hash[String, String?]) -> void
      def initialize(fields)
        @spellings = fields.keys.to_h { |name| [name.downcase, name] }
        @values = fields.transform_keys(&:downcase)
        @host = @values["x-forwarded-host"] || @values["host"] || HOST
        @scheme = @values["x-forwarded-proto"]&.slice(/\w+/)&.downcase || "http"
        @lines = {}
      end

      #: (Request::argument) -> RequestHeaders
      def merge(fields) = RequestHeaders.new(given.merge(RequestHeaders.check(fields)))

      #: (String) -> bool
      def given?(lower_name) = @values.key?(lower_name)

      # The header lines, as bytes.
      #: (content) -> String
      def lines(content)
        @lines[content] ||= build_lines(content)
      end

      # Each word of a header such as Authorization.
      #: () -> Array[String]
      def secrets
        secret_names = @values.keys.grep_v(NEVER_SECRET)
        secret_names.flat_map { |name| @values[name].to_s.scrub.split(/[ ;=]+/) }
      end

      # The scenario's own.
      #: () -> Hash[String, String?]
      def given = @values.transform_keys { |lower_name| @spellings.fetch(lower_name) }

      private

      #: (content) -> String
      def build_lines(content)
        kept_defaults = defaults(content).reject { |name, _value| given?(name.downcase) }
        lines = kept_defaults.merge(given).filter_map { |name, value| "#{name}: #{value}\r\n".b if value }
        lines.join.b.freeze
      end

      #: (content) -> Hash[String, String?]
      def defaults(content)
        accept = (content == :json) ? "application/json" : ACCEPT_HTML
        fields = {"Host" => HOST, "User-Agent" => USER_AGENT, "Accept" => accept} #: Hash[String, String?]
        return fields if content == :none

        fields["Origin"] = "#{scheme}://#{host}"
        fields["Sec-Fetch-Site"] = "same-origin"
        fields["Content-Type"] = CONTENT_TYPES[content]
        fields
      end
    end
  end
end
