# frozen_string_literal: true

module Railgauge
  module Traffic
    # Where `redirect_to:` says that the app must send the user: to a path on its own host, or to a whole URL.
    class ExpectedRedirect
      PATH_OR_URL = %r{\A(/|\w+://)} #: Regexp
      # These two read a String, or the source of a Regexp such as `\Ahttps?://`.
      NAMES_SCHEME = %r{\A[^?]*(s\?)?://} #: Regexp
      LITERAL_QUESTION_MARK = /\\\?|\[\?/ #: Regexp

      # @rbs @place: String | Regexp

      #: (Request::argument) -> void
      def initialize(place)
        @place = check_place(place)
      end

      #: (Response) -> bool
      def met_by?(response)
        location = response.location
        return false unless location
        return matches?(response.header("location").to_s) if whole_url?

        on_own_host = location.start_with?("/") && !location.start_with?("//")
        on_own_host && !response.https_redirect? && matches?(location)
      end

      #: () -> String
      def to_s
        place = @place
        place.is_a?(Regexp) ? place.inspect : Target.shown(place)
      end

      private

      #: (Request::argument) -> (String | Regexp)
      def check_place(place)
        return place if place.is_a?(Regexp)
        return place if place.is_a?(String) && PATH_OR_URL.match?(place.b)

        raise InputError, "`redirect_to:` takes a path that starts with /, a URL or a Regexp"
      end

      #: () -> bool
      def whole_url?
        place = @place
        text = place.is_a?(Regexp) ? place.source.gsub("\\/", "/") : place
        NAMES_SCHEME.match?(text)
      end

      # The query counts only when asked for, or `/login?return_to=/topics/1` would pass for `/topics/1`.
      #: (String) -> bool
      def matches?(location)
        place = @place
        target = Target.escape(location)
        target = Target.path_of(target) unless asks_for_query?
        place.is_a?(Regexp) ? place.match?(target) : Target.escape(place) == target
      end

      #: () -> bool
      def asks_for_query?
        place = @place
        place.is_a?(Regexp) ? LITERAL_QUESTION_MARK.match?(place.source) : place.include?("?")
      end
    end
  end
end
