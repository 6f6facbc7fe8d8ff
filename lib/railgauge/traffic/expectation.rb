# frozen_string_literal: true

module Railgauge
  module Traffic
    # What a response must be like for its time to count.
    class Expectation
      # @rbs @statuses: Array[untyped]?
      # @rbs @redirect_to: (String | Regexp)?
      # @rbs @contains: Array[String | Regexp]?

      STATUS_RULE = "`status:` takes a number from 200 to 599, a Range or an Array of them" #: String
      REFUSED_FORM = /<\w+\s[^>]*(?:(?:class|id)=["'][^"']*(?:field_with_errors|error_?explanation|flash[ _-]error|is-invalid)|type=["']?password)/i #: Regexp
      CONTAINS_RULE = "`contains:` takes a String that is not empty, a Regexp or an Array of them" #: String

      #: (untyped, untyped, untyped) -> void
      def initialize(status, redirect_to, contains)
        @statuses = status.nil? ? nil : list(status, STATUS_RULE) { |item| status?(item) }
        @contains = pattern?(contains) ? [contains] : list(contains, CONTAINS_RULE) { |item| pattern?(item) }
        @redirect_to = redirect_to
        return if redirect_to.nil? || redirect_to.is_a?(Regexp) || (redirect_to.is_a?(String) && redirect_to.b.match?(%r{\A(/|\w+://)}))

        raise InputError, "`redirect_to:` takes a path that starts with /, a URL or a Regexp"
      end

      #: () -> bool
      def redirect? = !@redirect_to.nil?

      # Says what was expected and what came, or nil if all is well.
      #: (Response) -> String?
      def complaint(response)
        return "expected #{wanted}, got #{summary(response)}" unless status_met?(response) && location_met?(response)

        @contains&.each do |pattern|
          next if contained?(pattern, response)

          return "expected the body to contain #{pattern.inspect}, got #{summary(response)} with #{response.bytes.bytesize} bytes that do not"
        end
        nil
      end

      # Many apps answer a refused form with 200 and the form again, which no status can tell from success.
      #: (Request, Response) -> String?
      def refusal(request, response)
        return if request.safe? || @statuses || @redirect_to || @contains || !response.html?

        "got #{response.status} with a page that shows the form's errors or asks for the password again" if response.bytes.match?(REFUSED_FORM)
      end

      private

      #: (untyped, String) { (untyped) -> bool } -> Array[untyped]?
      def list(given, rule, &valid)
        return if given.nil?

        items = given.is_a?(Array) ? given : [given]
        raise InputError, rule if items.empty? || !items.all?(&valid)

        items
      end

      #: (untyped) -> bool
      def status?(item) = item.is_a?(Range) ? [item.begin, item.end].compact.all?(Integer) : item.is_a?(Integer) && item.between?(200, 599)

      #: (untyped) -> bool
      def pattern?(item) = item.is_a?(Regexp) || (item.is_a?(String) && !item.empty?)

      #: (Response) -> bool
      def status_met?(response)
        statuses = @statuses
        return statuses.any? { |status| status === response.status } if statuses

        @redirect_to ? response.redirect? : response.status < 300
      end

      # The query counts only when asked for, or `/login?return_to=/topics/1` would pass for `/topics/1`.
      #: (Response) -> bool
      def location_met?(response)
        expected = @redirect_to or return true
        location = response.location or return false
        source = expected.is_a?(Regexp) ? expected.source.gsub("\\/", "/") : expected
        if source.match?(%r{\A[^?]*(s\?)?://})
          location = response.header("location").to_s
        elsif !location.start_with?("/") || location.start_with?("//") || response.https_redirect?
          return false
        end
        same_place?(expected, Target.escape(location))
      end

      #: (String | Regexp, String) -> bool
      def same_place?(expected, location)
        if expected.is_a?(Regexp)
          expected.match?(expected.source.match?(/\\\?|\[\?/) ? location : Target.path_of(location))
        else
          Target.escape(expected) == (expected.include?("?") ? location : Target.path_of(location))
        end
      end

      #: (String | Regexp, Response) -> bool
      def contained?(pattern, response)
        return pattern.match?(response.body) if pattern.is_a?(Regexp)

        response.bytes.include?(pattern.ascii_only? ? pattern : pattern.b)
      end

      #: () -> String
      def wanted
        statuses = @statuses&.join(" or ")
        expected = @redirect_to or return statuses || "2xx"

        "#{statuses || "a redirect"} to #{expected.is_a?(Regexp) ? expected.inspect : Target.shown(expected)}"
      end

      #: (Response) -> String
      def summary(response)
        location = response.https_redirect? ? response.header("location") : response.location
        location ? "#{response.status} to #{Target.shown(location)}" : response.status.to_s
      end
    end
  end
end
