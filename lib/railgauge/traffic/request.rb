# frozen_string_literal: true

require "json"

module Railgauge
  module Traffic
    Http::Extension.load

    # One request as the scenario asked for it, checked before anything is sent.
    class Request
      # What scenarios pass to `user.get` and its like. Any of it may be in the wrong place, so all is checked.
      # @rbs!
      #   type argument = String | Symbol | Integer | Float | bool | nil | Regexp | Range[Integer?] | Upload
      #                 | Array[argument] | Hash[String | Symbol, argument]
      #   type options = Hash[Symbol, argument]

      OPTIONS = %i[query form json headers status redirect_to contains].freeze #: Array[Symbol]

      attr_reader :verb #: String
      # The path with its query.
      attr_reader :target #: String
      attr_reader :path #: String
      attr_reader :headers #: RequestHeaders
      attr_reader :expectation #: Expectation
      # The same for all that ask the same thing, whoever sends them.
      attr_reader :fingerprint #: Integer
      # Whether it only reads, and so carries no Origin or CSRF token.
      attr_reader :safe #: bool
      # Whether its response has no body.
      attr_reader :head #: bool

      # @rbs @options: options
      # @rbs @content: RequestHeaders::content
      # @rbs @body: String
      # @rbs @gives_cookie: bool
      # @rbs @opening: String?
      # @rbs @bytes: String?

      #: (String, argument, options, RequestHeaders) -> void
      def initialize(verb, path, options, headers)
        options.each_key { |key| refuse_option(key) unless OPTIONS.include?(key) }
        @verb = verb
        @head = verb == "HEAD"
        @safe = @head || verb == "GET"
        @options = options
        @headers = options[:headers] ? headers.merge(options[:headers]) : headers
        @gives_cookie = @headers.given?("cookie")
        @target = with_query(Target.parse(path, host: @headers.host))
        @path = Target.path_of(@target)
        @content = safe ? :none : :empty
        @body = ""
        encode_body if options[:form] || options.key?(:json)
        @fingerprint = verb.hash ^ @target.hash ^ @body.hash
        @expectation = Expectation.new(
          status: options[:status], contains: options[:contains], redirect_to: options[:redirect_to]
        )
      end

      # All that goes on the wire, in a String that the next call may fill anew. The scenario's own headers win over
      # the user's cookie and token.
      #: (cookie: String?, token: String?, ?label: String?) -> String
      def bytes(cookie:, token:, label: nil)
        cookie = nil if @gives_cookie
        token = nil if token && @headers.given?("x-csrf-token")
        RailgaugeHttp.compose(
          @safe ? (@bytes ||= "".b) : "".b, @opening ||= build_opening,
          "Cookie", cookie, "X-CSRF-Token", token, "X-Railgauge-Action", label,
          @safe ? "\r\n" : length_and_body
        )
      end

      # What the app may echo and no message may show.
      #: () -> Array[String]
      def secrets
        parameters = @options.values_at(:query, :form, :json)
        Http::Form.values_in(parameters) + headers.secrets
      end

      # Of those, the passwords and tokens, which no log may show either.
      #: () -> Array[String]
      def credentials = ScenarioSecrets.in_fields([target, headers.given, *@options.values_at(:query, :form, :json)])

      # The block is kept for long, so it is made here, where it cannot hold on to a response.
      #: () -> void
      def mask_credentials_later = System::Masking::Known.add_later { credentials }

      # Without the query, which may hold a token.
      #: () -> String
      def to_s = "#{verb} #{Target.shown(target)}"

      private

      # The part that is the same each time the request is sent.
      #: () -> String
      def build_opening
        request_line = "#{verb} #{target} HTTP/1.1\r\n".force_encoding(Encoding::BINARY)
        request_line << headers.lines(@content)
      end

      #: () -> String
      def length_and_body = "Content-Length: #{@body.bytesize}\r\n\r\n".b << @body.b

      #: (String) -> String
      def with_query(target)
        return target unless @options[:query]

        query = Http::Form.new(@options[:query]).url_encoded
        return target if query.empty?

        separator = target.include?("?") ? "&" : "?"
        "#{target}#{separator}#{query}"
      end

      #: () -> void
      def encode_body
        fields = @options[:form]
        raise InputError, "a request takes `form:` or `json:`, not both" if fields && @options.key?(:json)

        refuse_body if safe
        fields ? encode_form(Http::Form.new(fields)) : encode_json(@options[:json])
      end

      #: (Http::Form) -> void
      def encode_form(form)
        if form.files?
          @content = :multipart
          @body = Http::Multipart.encode(form)
        else
          @content = :form
          @body = form.url_encoded
        end
      end

      #: (argument) -> void
      def encode_json(value)
        @content = :json
        @body = JSON.generate(value)
      end

      #: () -> bot
      def refuse_body
        raise InputError.new(
          "a #{verb} request has no body",
          hint: 'use `query:` for parameters, and `headers: {"Accept" => "application/json"}` to ask for JSON'
        )
      end

      #: (Symbol) -> bot
      def refuse_option(key)
        keywords = OPTIONS.map { |option| "#{option}:" }.join(" ")
        usage = "a request takes #{keywords}; parameters go inside query:, form: or json:"
        raise InputError.new("unknown option `#{key}:`", hint: Spelling.suggestion(key.to_s, OPTIONS) || usage)
      end
    end
  end
end
