# frozen_string_literal: true

require "json"

module Railgauge
  module Traffic
    # One request as the scenario asked for it, checked before anything is sent.
    class Request
      # @rbs @options: Hash[Symbol, untyped]
      # @rbs @body: String?
      # @rbs @opening: String?

      OPTIONS = %i[query form json headers status redirect_to contains].freeze #: Array[Symbol]

      attr_reader :verb #: String
      # The path with its query.
      attr_reader :target #: String
      attr_reader :path #: String
      attr_reader :headers #: RequestHeaders
      attr_reader :expectation #: Expectation

      #: (String, untyped, Hash[Symbol, untyped], RequestHeaders) -> void
      def initialize(verb, path, options, headers)
        options.each_key { |key| refuse_option(key) unless OPTIONS.include?(key) }
        @verb = verb
        @options = options
        @headers = options[:headers] ? headers.merge(options[:headers]) : headers
        @target = with_query(Target.parse(path, host: @headers.host))
        @path = Target.path_of(@target)
        @body = encode_body
        @expectation = Expectation.new(options[:status], options[:redirect_to], options[:contains])
      end

      # Whether it only reads, and so carries no Origin or CSRF token.
      #: () -> bool
      def safe? = verb == "GET" || verb == "HEAD"

      #: (cookie: String?, token: String?, ?label: String?) -> String
      def bytes(cookie:, token:, label: nil)
        text = (@opening ||= "#{verb} #{target} HTTP/1.1\r\n".force_encoding(Encoding::BINARY) << headers.lines(kind)).dup
        text << "Cookie: " << cookie << "\r\n" if cookie && !headers.given?("cookie")
        text << "X-CSRF-Token: " << token << "\r\n" if token && !headers.given?("x-csrf-token")
        text << "X-Railgauge-Action: " << label << "\r\n" if label
        return text << "\r\n" if safe?

        body = @body || ""
        text << "Content-Length: #{body.bytesize}\r\n\r\n" << body.b
      end

      # What the app may echo and no message may show.
      #: () -> Array[String]
      def secrets = Form.values(@options.values_at(:query, :form, :json)) + headers.secrets

      # Without the query, which may hold a token.
      #: () -> String
      def to_s = "#{verb} #{Target.shown(target)}"

      private

      #: () -> Symbol
      def kind
        return :read if safe?
        return :json if @options.key?(:json)
        return :multipart if @body && Form.files?(@options[:form])

        @body ? :form : :empty
      end

      #: (String) -> String
      def with_query(target)
        query = @options[:query] && Form.encode(@options[:query])
        return target if query.nil? || query.empty?

        "#{target}#{target.include?("?") ? "&" : "?"}#{query}"
      end

      #: () -> String?
      def encode_body
        form = @options[:form]
        json = @options.key?(:json)
        return unless form || json
        raise InputError, "a request takes `form:` or `json:`, not both" if form && json
        if safe?
          raise InputError.new("a #{verb} request has no body",
            hint: 'use `query:` for parameters, and `headers: {"Accept" => "application/json"}` to ask for JSON')
        end

        return JSON.generate(@options[:json]) if json

        Form.files?(form) ? Form.multipart(form) : Form.encode(form)
      end

      #: (untyped) -> bot
      def refuse_option(key)
        known = "a request takes #{OPTIONS.map { |option| "#{option}:" }.join(" ")}; parameters go inside query:, form: or json:"
        raise InputError.new("unknown option `#{key}:`", hint: Mistake.suggestion(key, OPTIONS) || known)
      end
    end
  end
end
