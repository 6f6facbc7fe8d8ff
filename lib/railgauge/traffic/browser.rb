# frozen_string_literal: true

module Railgauge
  module Traffic
    # One user's state from action to action: it adds cookies and the CSRF token to requests, and checks the replies.
    class Browser
      # Checking a request costs as much as sending it, so a user who repeats a few is spared that.
      MOST_PLAIN_READS = 16 #: Integer

      # The user's, from 1.
      attr_reader :number #: Integer
      # Whatever the scenario keeps there. Railgauge never reads it.
      attr_reader :memory #: Hash[Object, Object]

      # @rbs @connection: Http::Connection
      # @rbs @headers: RequestHeaders
      # @rbs @durations: Array[Float]
      # @rbs @repeats: Http::Repeats
      # @rbs @plain_reads: Hash[Request::argument, Request]
      # @rbs @played: Hash[Action, bool]
      # @rbs @cookies: Http::CookieJar
      # @rbs @tokens: CsrfTokens
      # @rbs @base_headers: RequestHeaders
      # @rbs @sessions: Hash[String, Browser]

      # The seconds of each request are added to `durations`.
      # @rbs number: Integer
      # @rbs connection: Http::Connection
      # @rbs headers: RequestHeaders
      # @rbs durations: Array[Float]
      # @rbs repeats: Http::Repeats
      # @rbs return: void
      def initialize(number, connection:, headers:, durations:, repeats:)
        @repeats = repeats
        @number = number
        @connection = connection
        @headers = @base_headers = headers
        @sessions = {}
        @durations = durations
        @memory = {}
        @plain_reads = {}
        @played = {}
        @played.compare_by_identity
        @cookies = Http::CookieJar.new
        @tokens = CsrfTokens.new
      end

      # The same user's other browser of that name, with cookies, a CSRF token and headers of its own.
      #: (String) -> Browser
      def session(name)
        @sessions[name] ||=
          Browser.new(number, connection: @connection, headers: @base_headers, durations: @durations, repeats: @repeats)
      end

      # Whether this user has not played the action before.
      #: (Action) -> bool
      def first_time?(action) = @played[action] ? false : (@played[action] = true)

      #: (Request::argument) -> void
      def add_headers(fields)
        @headers = @headers.merge(fields)
        System::Masking::Known.add(ScenarioSecrets.in_fields(fields))
        @plain_reads.clear
      end

      #: (String, Request::argument, Request::options) -> Request
      def prepare(verb, path, options)
        return Request.new(verb, path, options, @headers) unless verb == "GET" && options.empty?

        @plain_reads[path] || plain_read(path, options)
      end

      #: (Request, Action) -> Response
      def perform(request, action)
        path = request.path
        token = @tokens.for(path) unless request.safe
        cookie = @cookies.header(path)
        response = @connection.exchange(request, request.bytes(cookie:, token:, label: action.label))
        @durations << response.seconds
        @repeats.see(request)

        complaint = request.expectation.complaint(request, response)
        reject(request, response, complaint:, token:) if complaint
        @cookies.store(response.head, path)
        @tokens.see(response)
        response
      end

      private

      #: (Request::argument, Request::options) -> Request
      def plain_read(path, options)
        request = Request.new("GET", path.dup, options, @headers)
        @plain_reads[path] = request if @plain_reads.size < MOST_PLAIN_READS
        request
      end

      # The page may show the cookies that were sent, or those that it sets.
      #: (Request, Response, complaint: String, token: String?) -> bot
      def reject(request, response, complaint:, token:)
        System::Masking::Known.add(request.credentials)
        secrets = request.secrets + @cookies.values
        secrets << token if token
        @cookies.store(response.head, request.path)
        @tokens.see(response)
        secrets += @cookies.values

        diagnosis = Diagnosis.new(request, response, token_sent: !token.nil?)
        raise WrongResponse.new(complaint, hint: diagnosis.hint, details: Excerpt.of(response.body, secrets:))
      end
    end
  end
end
