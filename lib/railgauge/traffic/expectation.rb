# frozen_string_literal: true

module Railgauge
  module Traffic
    # What a response must be like for its time to count.
    class Expectation
      STATUS_RULE = "`status:` takes a number from 200 to 599, a Range or an Array of them" #: String
      CONTAINS_RULE = "`contains:` takes a String that is not empty, a Regexp or an Array of them" #: String

      # @rbs @statuses: Array[Integer | Range[Integer?]]?
      # @rbs @patterns: Array[String | Regexp]?
      # @rbs @redirect: ExpectedRedirect?

      # Each of the three may be nil.
      #: (status: Request::argument, contains: Request::argument, redirect_to: Request::argument) -> void
      def initialize(status:, contains:, redirect_to:)
        @statuses = status.nil? ? nil : check_list(status, STATUS_RULE) { |item| check_status(item) }
        @patterns = contains.nil? ? nil : check_list(contains, CONTAINS_RULE) { |item| check_pattern(item) }
        @redirect = redirect_to.nil? ? nil : ExpectedRedirect.new(redirect_to)
      end

      #: () -> bool
      def redirect? = !@redirect.nil?

      # Says what was expected and what came, or nil if all is well.
      #: (Request, Response) -> String?
      def complaint(request, response)
        met = (@statuses || @redirect) ? head_met?(response) : response.status < 300
        return "expected #{wanted}, got #{summary(response)}" unless met

        patterns = @patterns
        return missing_pattern(patterns, response) if patterns

        refused_form(response) unless request.safe || @statuses || @redirect
      end

      private

      #: [T] (Request::argument, String) { (Request::argument) -> T } -> Array[T]
      def check_list(given, rule)
        return [yield(given)] unless given.is_a?(Array)
        raise InputError, rule if given.empty?

        given.map { |item| yield(item) }
      end

      #: (Request::argument) -> (Integer | Range[Integer?])
      def check_status(status)
        return status if status.is_a?(Integer) && status.between?(200, 599)
        return status if status.is_a?(Range) && [status.begin, status.end].compact.all?(Integer)

        raise InputError, STATUS_RULE
      end

      #: (Request::argument) -> (String | Regexp)
      def check_pattern(pattern)
        return pattern if pattern.is_a?(String) && !pattern.empty?
        return pattern if pattern.is_a?(Regexp)

        raise InputError, CONTAINS_RULE
      end

      # Whether the status and the Location are those that were asked for.
      #: (Response) -> bool
      def head_met?(response)
        redirect = @redirect
        return false unless status_met?(response)

        redirect ? redirect.met_by?(response) : true
      end

      #: (Response) -> bool
      def status_met?(response)
        statuses = @statuses
        statuses ? statuses.any? { |status| status === response.status } : response.redirect?
      end

      #: (Array[String | Regexp], Response) -> String?
      def missing_pattern(patterns, response)
        patterns.each do |pattern|
          next if contains?(response, pattern)

          return "expected the body to contain #{pattern.inspect}, " \
            "got #{summary(response)} with #{response.bytes.bytesize} bytes that do not"
        end
        nil
      end

      #: (Response, String | Regexp) -> bool
      def contains?(response, pattern)
        return pattern.match?(response.body) if pattern.is_a?(Regexp)

        response.bytes.include?(pattern.ascii_only? ? pattern : pattern.b)
      end

      # Many apps answer a refused form with 200 and the form again, which no status can tell from success.
      #: (Response) -> String?
      def refused_form(response)
        return unless response.html? && Html::FormSigns.refused?(response.bytes)

        "got #{response.status} with a page that shows the form's errors or asks for the password again"
      end

      #: () -> String
      def wanted
        statuses = @statuses&.join(" or ")
        return statuses || "2xx" unless @redirect

        "#{statuses || "a redirect"} to #{@redirect}"
      end

      #: (Response) -> String
      def summary(response)
        location = response.https_redirect? ? response.header("location") : response.location
        location ? "#{response.status} to #{Target.shown(location)}" : response.status.to_s
      end
    end
  end
end
