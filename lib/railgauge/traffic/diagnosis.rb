# frozen_string_literal: true

module Railgauge
  module Traffic
    # Guesses why a response was wrong, from the ways in which Rails apps usually turn a client away.
    class Diagnosis
      # @rbs @request: Request
      # @rbs @response: Response
      # @rbs @token_sent: bool

      SIGN_IN = %r{(\A|/)(log[_-]?in|sign[_-]?in|sessions?|auth|sso)([/.]|\z)}i #: Regexp
      HINTS = {
        401 => "the user is not signed in; check the credentials, and that `sign_in` ends with a check that proves it worked",
        404 => "the app has no such route or record; check the path, and that the data has this id",
        406 => 'the app does not offer this format; set `headers: {"Accept" => ...}`',
        429 => "the app limits the rate of requests; lift the limit for benchmarks, or use fewer users"
      }.freeze #: Hash[Integer, String]

      #: (Request, Response, token_sent: bool) -> void
      def initialize(request, response, token_sent:)
        @request = request
        @response = response
        @token_sent = token_sent
      end

      #: () -> String?
      def hint
        return redirected if @response.redirect?

        case @response.status
        when 200..299 then succeeded
        when 403 then forbidden
        when 422 then rejected
        when 500..599 then "the app failed on this request; its log has the exception"
        else HINTS[@response.status]
        end
      end

      private

      #: () -> String
      def redirected
        if @response.https_redirect?
          'the app insists on https (force_ssl); add `headers "X-Forwarded-Proto" => "https"` to the scenario'
        elsif SIGN_IN.match?(Target.path_of(Target.escape(@response.location.to_s)))
          sent_to_sign_in
        elsif @request.expectation.redirect?
          "the app went elsewhere; if that is what success looks like, change `redirect_to:`"
        else
          "redirects are never followed; request the final path, or expect this one with `redirect_to:`"
        end
      end

      #: () -> String
      def sent_to_sign_in
        if !@request.safe? && SIGN_IN.match?(@request.path)
          "signing in failed: the name or password is wrong, or a rate limit on signing in was reached"
        else
          "the user is not signed in; the scenario needs a `sign_in` block that succeeds, and a session that lasts"
        end
      end

      #: () -> String?
      def succeeded
        if !@request.safe? && (@request.expectation.redirect? || @response.bytes.match?(Expectation::REFUSED_FORM))
          "the form was probably refused and shown again, as for a wrong password or an invalid field"
        elsif @response.bytes.match?(/type=["']?password/i)
          "the page asks for a password, so the user may not be signed in"
        end
      end

      # In production, Rails answers a blocked host with an empty body.
      #: () -> String
      def forbidden
        if @response.bytes.empty? || @response.bytes.match?(/blocked host/i)
          "the app may block the host #{@request.headers.host} (config.hosts); " \
            'name one that it allows with `headers "Host" => "example.com"` in the scenario'
        elsif @request.safe?
          "this user may not see that page, or the app blocks the host #{@request.headers.host}"
        else
          "this user may not do that, or #{csrf}"
        end
      end

      #: () -> String
      def rejected = @request.safe? ? "the app refused the parameters" : "the app refused the values, or #{csrf}"

      #: () -> String
      def csrf
        return "the CSRF check failed: no token was sent, so get a page that has one first" unless @token_sent

        "the CSRF check failed: signing in resets the token, so get a page after it, and Origin must match the app's host and scheme"
      end
    end
  end
end
