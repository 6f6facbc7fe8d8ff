# frozen_string_literal: true

module Railgauge
  module Traffic
    # Guesses why a response was wrong, from the ways in which Rails apps usually turn a client away.
    class Diagnosis
      SIGN_IN_PATH = %r{(\A|/)(log[_-]?in|sign[_-]?in|sessions?|auth|sso)([/.]|\z)}i #: Regexp
      HINTS_BY_STATUS = {
        401 => "the user is not signed in; check the credentials, " \
          "and that `sign_in` ends with a check that proves it worked. A token goes in `user.headers`, in `sign_in`",
        404 => "the app has no such route or record; check the path, and that the data has this id",
        406 => 'the app does not offer this format; set `headers: {"Accept" => ...}`',
        429 => "the app limits the rate of requests; lift the limit for benchmarks, or use fewer users"
      }.freeze #: Hash[Integer, String]

      # @rbs @request: Request
      # @rbs @response: Response
      # @rbs @token_sent: bool

      #: (Request, Response, token_sent: bool) -> void
      def initialize(request, response, token_sent:)
        @request = request
        @response = response
        @token_sent = token_sent
      end

      #: () -> String?
      def hint
        return redirect_hint if @response.redirect?

        case @response.status
        when 200..299 then success_hint
        when 403 then forbidden_hint
        when 422 then rejection_hint
        when 500..599 then "the app failed on this request; its log has the exception"
        else HINTS_BY_STATUS[@response.status]
        end
      end

      private

      #: () -> String
      def redirect_hint
        if canonical_host
          https = ', "X-Forwarded-Proto" => "https"' if @response.https_redirect?
          "the app serves this page only under another name; " \
            "add `headers \"Host\" => \"#{canonical_host}\"#{https}` to the scenario"
        elsif @response.https_redirect?
          'the app insists on https (force_ssl); add `headers "X-Forwarded-Proto" => "https"` to the scenario'
        elsif sent_to_sign_in?
          sign_in_hint
        elsif @request.expectation.redirect?
          "the app went elsewhere; if that is what success looks like, change `redirect_to:`"
        else
          "redirects are never followed; request the final path, or expect this one with `redirect_to:`"
        end
      end

      # The other host, if the redirect leads to the same path there.
      #: () -> String?
      def canonical_host
        url = Target::URL.match(@response.location.to_s.b)
        return unless url && Target.path_of(url[:rest].to_s).chomp("/") == @request.path.chomp("/")

        url[:authority].to_s[/\A[\w.-]+(:\d+)?\z/]
      end

      #: () -> bool
      def sent_to_sign_in?
        location = Target.escape(@response.location.to_s)
        SIGN_IN_PATH.match?(Target.path_of(location))
      end

      #: () -> String
      def sign_in_hint
        if !@request.safe && SIGN_IN_PATH.match?(@request.path)
          "signing in failed: the name or password is wrong, or a rate limit on signing in was reached"
        else
          "the user is not signed in; the scenario needs a `sign_in` block that succeeds, and a session that lasts"
        end
      end

      #: () -> String?
      def success_hint
        if form_shown_again?
          "the form was probably refused and shown again, as for a wrong password or an invalid field"
        elsif Html::FormSigns.asks_for_password?(@response.bytes)
          "the page asks for a password, so the user may not be signed in"
        end
      end

      #: () -> bool
      def form_shown_again?
        return false if @request.safe

        @request.expectation.redirect? || Html::FormSigns.refused?(@response.bytes)
      end

      #: () -> String
      def forbidden_hint
        host = @request.headers.host
        if host_blocked?
          "the app may block the host #{host} (config.hosts); " \
            'name one that it allows with `headers "Host" => "example.com"` in the scenario'
        elsif @request.safe
          "this user may not see that page, or the app blocks the host #{host}"
        else
          "this user may not do that, or #{csrf_hint}"
        end
      end

      # In production, Rails answers a blocked host with an empty body.
      #: () -> bool
      def host_blocked? = @response.bytes.empty? || @response.bytes.match?(/blocked host/i)

      #: () -> String
      def rejection_hint
        return "the app refused the parameters" if @request.safe

        "the app refused the values, or #{csrf_hint}"
      end

      #: () -> String
      def csrf_hint
        return "the CSRF check failed: no token was sent, so get a page that has one first" unless @token_sent

        "the CSRF check failed: signing in resets the token, so get a page after it, " \
          "and Origin must match the app's host and scheme"
      end
    end
  end
end
