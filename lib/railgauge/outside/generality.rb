# frozen_string_literal: true

module Railgauge
  module Outside
    # Makes the pattern for a call, without what changes from call to call or has a secret's name.
    module Generality
      # A longer text, or a larger body, stands for any.
      MOST_TEXT_BYTES = 16 * 1024 #: Integer
      MOST_BODY_BYTES = 256 * 1024 #: Integer

      #: (Call) -> Pattern
      def self.pattern_of(call)
        content = (call.body.bytesize > MOST_BODY_BYTES) ? Likeness::ANY : of_tree(call.content, "")
        Pattern.new(verb: call.verb, url: url_of(call), operation: call.operation, content:)
      end

      # A long id in a path may be a key, as a webhook's is.
      #: (Call) -> Url
      def self.url_of(call)
        url = call.url
        segments = url.segments.map { |segment| segment.match?(Parts::LONG_ID) ? Parts::ID : segment }
        url.with(segments:, query: of_tree(url.query, ""))
      end

      #: (tree, String) -> tree
      def self.of_tree(value, name)
        return System::Secrets::MASK if Parts.secret_name?(name)
        return Likeness::ANY if Parts.fleeting_name?(name)

        case value
        when Hash then of_fields(value)
        when Array then value.map { |item| of_tree(item, name) }
        when String then of_text(value, name)
        when Numeric then (value.to_s.sub(Parts::TIME, "").empty? && !telling?(name, value)) ? Likeness::ANY : value
        else value
        end
      end

      #: (Hash[String, tree]) -> tree
      def self.of_fields(fields)
        return Likeness::ANY if fields.each_key.any? { |name| name.match?(Parts::LONG_ID) || name.match?(Parts::TIME) }

        fields.to_h { |name, value| [name, of_tree(value, name)] }
      end

      #: (String, String) -> String
      def self.of_text(text, name)
        return Likeness::ANY if text.bytesize > MOST_TEXT_BYTES || !Content.text?(text)
        return text if telling?(name, text)

        text.gsub(Parts::LONG_ID, Likeness::ANY).gsub(Parts::TIME, Likeness::ANY)
      end

      #: (String, tree) -> bool
      def self.telling?(name, value) = Parts.paging_name?(name) || Parts.operation?(name, value)
      private_class_method :of_tree, :of_fields, :of_text, :telling?
    end
  end
end
