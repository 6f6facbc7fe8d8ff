# frozen_string_literal: true

module Railgauge
  module Outside
    # The calls that one answer is for.
    class Pattern < Value
      ANY_VERB = "ANY" #: String

      defaults operation: nil, content: nil, recorded: true

      attr_reader :verb #: String
      # A regular expression is tried on the whole URL.
      attr_reader :url #: Url | Regexp
      attr_reader :operation #: String?
      # Of the body. Nil is any.
      attr_reader :content #: tree
      # Whether it is a recording's, and not a scenario's.
      attr_reader :recorded #: bool

      # Zero for the very call, more for each id that differs or wildcard that is needed, and nil for another call.
      #: (Call) -> Integer?
      def distance_to(call)
        return unless verb == call.verb || verb == ANY_VERB
        return if operation && operation != call.operation

        likeness = recorded ? Likeness::RECORDED : Likeness::WRITTEN
        of_url = url_distance(likeness, call)
        return unless of_url

        likeness.total([of_url, content.nil? ? 0 : likeness.of_tree(content, call.content)])
      end

      # Whether it is for the call that an earlier recording had, whatever its ids were then.
      #: (Pattern) -> bool
      def replaces?(earlier)
        other = earlier.url
        return false unless other.is_a?(Url) && wildcard_count == earlier.wildcard_count

        headers = {Call::OPERATION_HEADERS.fetch(0) => earlier.operation}.compact
        call = Call.new(verb: earlier.verb, url: other, target: "", headers:, body: "", content: earlier.content)
        !distance_to(call).nil?
      end

      #: () -> Integer
      def wildcard_count = "#{url}#{content}".count(Likeness::ANY)

      # With the body's operation, if it names one.
      #: () -> String
      def to_s
        place = url
        named = operation || operation_in_body
        "#{verb} #{place.is_a?(Regexp) ? place.inspect : place}#{" (#{named})" if named}"
      end

      private

      #: (Likeness, Call) -> Integer?
      def url_distance(likeness, call)
        own = url
        other = call.url
        return (0 if own.match?(System::Utf8.scrubbed(other.origin.b + call.target.b))) if own.is_a?(Regexp)

        of_origin = likeness.of_text(own.origin, other.origin)
        of_path = likeness.of_path(own.segments, other.segments) if of_origin
        likeness.total([of_origin, of_path, likeness.of_tree(own.query, other.query)]) if of_path
      end

      #: () -> String?
      def operation_in_body
        fields = content
        return unless fields.is_a?(Hash)

        _name, value = fields.find { |name, given| name.match?(Parts::OPERATION_NAME) && given.is_a?(String) }
        value&.to_s&.slice(/\A[[:graph:]]{1,60}/)
      end
    end
  end
end
