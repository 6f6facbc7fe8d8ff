# frozen_string_literal: true

module Railgauge
  module Traffic
    # One user's state from action to action: it adds cookies and the CSRF token to requests, and checks what comes back.
    class Browser
      # @rbs @connection: Connection
      # @rbs @headers: RequestHeaders
      # @rbs @durations: Array[Float]
      # @rbs @plain_reads: Hash[untyped, Request]
      # @rbs @cookies: CookieJar
      # @rbs @tokens: CsrfTokens

      # Checking a request costs as much as sending it, so a user who repeats a few is spared that.
      MOST_PLAIN_READS = 16 #: Integer

      attr_reader :number #: Integer
      # The scenario's own.
      attr_reader :memory #: Hash[untyped, untyped]

      #: (Integer, Connection, RequestHeaders, Array[Float]) -> void
      def initialize(number, connection, headers, durations)
        @durations = durations
        @number = number
        @memory = {}
        @plain_reads = {}
        @connection = connection
        @headers = headers
        @cookies = CookieJar.new
        @tokens = CsrfTokens.new
      end

      #: (String, untyped, Hash[Symbol, untyped]) -> Request
      def prepare(verb, path, options)
        return Request.new(verb, path, options, @headers) unless verb == "GET" && options.empty? && @plain_reads.size < MOST_PLAIN_READS

        @plain_reads[path] ||= Request.new(verb, path.dup, options, @headers)
      end

      #: (Request, Action) -> Response
      def perform(request, action)
        token = @tokens.for(request.path) unless request.safe?
        response = @connection.exchange(request, request.bytes(cookie: @cookies.header(request.path), token:, label: action.label))
        @durations << response.seconds
        check(request, response, token)
        keep(request, response)
        response
      end

      private

      #: (Request, Response) -> void
      def keep(request, response)
        @cookies.store(response.header("set-cookie"), request.path)
        @tokens.see(response)
      end

      #: (Request, Response, String?) -> void
      def check(request, response, token)
        complaint = request.expectation.complaint(response) || request.expectation.refusal(request, response) or return

        secrets = [*request.secrets, *@cookies.values, token].compact
        keep(request, response)
        raise WrongResponse.new(complaint, hint: Diagnosis.new(request, response, token_sent: !token.nil?).hint,
          details: Excerpt.of(response.body, secrets: secrets + @cookies.values))
      end
    end
  end
end
