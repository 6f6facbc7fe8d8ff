# frozen_string_literal: true

module Railgauge
  module Config
    # A Node under its key, read as the type that the key calls for.
    class Field
      BOOLEANS = {
        "true" => true, "yes" => true, "on" => true, "false" => false, "no" => false, "off" => false
      }.freeze #: Hash[String, bool]
      INTEGER = /\A\+?\d+(?:_\d+)*\z/ #: Regexp
      MAX_SECONDS = 86_400 #: Integer
      # Longer than any number or keyword, and short enough that no number overflows a Float.
      MAX_WORD_LENGTH = 100 #: Integer

      attr_reader :node #: Node
      # What errors call it.
      attr_reader :label #: String

      # A value that comes from an option or a variable, and not from a file.
      #: (String, String, label: String) -> Field
      def self.of(text, source, label:) = at(text, Location.new(file: source), label:)

      # Text that is no node of its own, such as a key, or one line of a value.
      #: (String, Location, label: String) -> Field
      def self.at(text, location, label:) = new(Node.scalar(text, location), label)

      #: (Node, String) -> void
      def initialize(node, label)
        @node = node
        @label = label
      end

      #: () -> Location
      def location = node.location

      #: () -> bool
      def map? = node.map?

      #: () -> bool
      def list? = node.list?

      #: () -> String
      def text
        blank = node.null? || exact_text.strip.empty?
        refuse("#{label} has no value", hint: "give it one, or remove it") if blank
        node.text
      end

      # Text that may be empty. No error here quotes it.
      #: () -> String
      def exact_text
        unless node.scalar?
          refuse("#{label} must be one value, not a #{node.kind}", hint: "quote text that holds brackets or `: `")
        end
        refuse("#{label} holds a NUL character", hint: "remove it") if node.text.include?("\0")
        refuse("#{label} is not valid text", hint: "write it in UTF-8") unless node.text.valid_encoding?
        node.text
      end

      # The text as a keyword or number, in which letter case, full-width forms and the spaces around do not count.
      #: () -> String
      def word
        return "" if text.size > MAX_WORD_LENGTH

        text.unicode_normalize(:nfkc).squeeze(" ").strip.downcase
      end

      #: (Array[String]) -> String
      def choice(known)
        return word if known.include?(word)

        refuse("unknown #{label} #{Wording.quote(text)}", hint: Wording.choices(word, known))
      end

      # A choice among names of the user's own, which may have capitals.
      #: (Array[String]) -> String
      def name_among(known) = known.include?(text) ? text : choice(known)

      #: () -> bool
      def boolean = BOOLEANS.fetch(word) { expected("true or false", hint: "write `true` or `false`") }

      #: (Integer, Integer) -> Integer
      def integer(least, most)
        return word.to_i if word.match?(INTEGER) && word.to_i.between?(least, most)

        expected("a whole number from #{least} to #{most}", hint: "write digits only, within that range")
      end

      #: () -> (Integer | Float)
      def number
        return word.to_i if word.match?(INTEGER)
        return word.to_f if word.match?(/\A#{Quantity::DECIMAL}\z/o)

        expected("a number, 0 or more", hint: "write it like `1.25` or `1_000_000`, with no unit")
      end

      #: () -> Float
      def seconds
        duration = Quantity.parse(word)&.seconds
        return duration.to_f if duration&.positive? && duration <= MAX_SECONDS

        expected("a time above zero and up to a day", hint: "write it like `30`, `30s`, `500ms` or `2m`")
      end

      #: () -> Float
      def bytes
        size = Quantity.parse(word)&.bytes
        return size.to_f if size&.positive?

        expected("a size", hint: "write it like `512MB` or `2GB`")
      end

      #: () -> Float
      def fraction
        quantity = Quantity.parse(word)
        share = quantity&.fraction
        return share.to_f if share && share < 1

        expected("a percentage below 100%", hint: "write it like `2%` or `2.5%`") unless quantity&.bare?
        refuse("#{label} `#{word}` is ambiguous",
          hint: "write `#{word}%` for a percentage; a bare number is a fraction, such as 0.02")
      end

      # One value counts as a list of one.
      #: () -> Array[Field]
      def list
        return [self] unless list?

        node.items.map { |item| Field.new(item, label) }
      end

      #: () -> Array[Field]
      def filled_list
        refuse("#{label} is an empty list", hint: "put at least one item in it") if list.empty?
        list
      end

      # No value counts as an empty map.
      #: (example: String) -> Hash[String, Node]
      def entries(example:)
        return node.entries if map? || node.null?

        shape = list? ? "a list" : "one value"
        refuse("#{label} must be a map, not #{shape}", hint: "write it like `#{example}`")
      end

      #: (String, hint: String) -> bot
      def expected(what, hint:) = refuse("#{label} must be #{what}, not #{Wording.quote(text)}", hint:)

      #: (String, hint: String) -> bot
      def refuse(message, hint:) = raise(InputError.new(message, at: location, hint:))
    end
  end
end
