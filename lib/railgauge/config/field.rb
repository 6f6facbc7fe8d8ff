# frozen_string_literal: true

module Railgauge
  module Config
    # A Node under its key, read as the type that the key calls for.
    class Field
      BOOLEANS = {"true" => true, "yes" => true, "on" => true, "false" => false, "no" => false, "off" => false}.freeze #: Hash[String, bool]
      INTEGER = /\A\+?\d+(?:_\d+)*\z/ #: Regexp
      DECIMAL = /(?:\d+(?:_\d+)*(?:\.\d+)?|\.\d+)(?:e[+-]?\d{1,2})?/ #: Regexp
      UNITS_PER_SECOND = {"" => 1r, "s" => 1r, "ms" => 1000r, "m" => 1 / 60r, "min" => 1 / 60r, "h" => 1 / 3600r}.freeze #: Hash[String, Rational]
      MAX_SECONDS = 86_400 #: Integer
      # Longer than any number or keyword, and short enough that no number overflows a Float.
      MAX_WORD_LENGTH = 100 #: Integer

      attr_reader :node #: Node
      # What errors call it.
      attr_reader :label #: String

      # A value that comes from an option or a variable, and not from a file.
      #: (String, String, label: String) -> Field
      def self.of(text, source, label:) = new(Node.scalar(text, Location.new(file: source)), label)

      #: (Node, String) -> void
      def initialize(node, label)
        @node = node
        @label = label
      end

      #: () -> Location
      def location = node.location

      #: () -> bool
      def map? = node.kind == :map

      #: () -> String
      def text
        refuse("#{label} has no value", hint: "give it one, or remove it") if node.kind == :null || exact_text.strip.empty?
        node.text
      end

      # Text that may be empty. No error here quotes it.
      #: () -> String
      def exact_text
        unless node.kind == :scalar
          refuse("#{label} must be one value, not a #{node.kind}", hint: "quote text that holds brackets or `: `")
        end
        refuse("#{label} holds a NUL character", hint: "remove it") if node.text.include?("\0")
        refuse("#{label} is not valid text", hint: "write it in UTF-8") unless node.text.valid_encoding?
        node.text
      end

      # The text as a keyword or number, in which letter case, full-width forms and the spaces around do not count.
      #: () -> String
      def word = (text.size > MAX_WORD_LENGTH) ? "" : text.unicode_normalize(:nfkc).squeeze(" ").strip.downcase

      #: (Array[String]) -> String
      def choice(known)
        return word if known.include?(word)

        refuse("unknown #{label} #{Wording.quote(text)}", hint: Wording.choices(word, known))
      end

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
        return word.to_f if word.match?(/\A#{DECIMAL}\z/o)

        expected("a number, 0 or more", hint: "write it like `1.25` or `1_000_000`, with no unit")
      end

      #: () -> Float
      def seconds
        amount, unit = quantity
        value = UNITS_PER_SECOND[unit]&.then { |units| amount / units }
        return value.to_f if value&.positive? && value <= MAX_SECONDS

        expected("a time above zero and up to a day", hint: "write it like `30`, `30s`, `500ms` or `2m`")
      end

      # A bare number is megabytes.
      #: () -> Float
      def bytes
        amount, unit = quantity
        size = {"" => 20, "m" => 20, "mb" => 20, "mib" => 20, "g" => 30, "gb" => 30, "gib" => 30}[unit]
        (size && amount.positive?) ? amount.to_f * (1 << size) : expected("a size", hint: "write it like `512MB` or `2GB`")
      end

      #: () -> Float
      def fraction
        amount, unit = quantity
        return (amount / 100).to_f if unit == "%" && amount < 100
        return amount.to_f if unit == "" && amount < 1

        expected("a percentage below 100%", hint: "write it like `2%` or `2.5%`") unless unit == ""
        refuse("#{label} `#{word}` is ambiguous",
          hint: "write `#{word}%` for a percentage; a bare number is a fraction, such as 0.02")
      end

      # One value counts as a list of one.
      #: () -> Array[Field]
      def list = (node.kind == :list) ? node.items.map { |item| Field.new(item, label) } : [self]

      #: () -> Array[Field]
      def filled_list = list.empty? ? refuse("#{label} is an empty list", hint: "put at least one item in it") : list

      # No value counts as an empty map.
      #: (example: String) -> Hash[String, Node]
      def entries(example:)
        return node.entries if map? || node.kind == :null

        refuse("#{label} must be a map, not #{(node.kind == :list) ? "a list" : "one value"}", hint: "write it like `#{example}`")
      end

      #: (String, hint: String) -> bot
      def expected(what, hint:) = refuse("#{label} must be #{what}, not #{Wording.quote(text)}", hint:)

      #: (String, hint: String) -> bot
      def refuse(message, hint:) = raise(InputError.new(message, at: location, hint:))

      private

      # A Rational keeps `2.9%` equal to `0.029`. The unit is "?" when the text is no quantity.
      #: () -> [Rational, String]
      def quantity
        match = word.match(/\A(#{DECIMAL}) ?([a-z]*|%)\z/o) or return [0r, "?"]

        [match[1].to_s.sub(/\A\./, "0.").to_r, match[2].to_s]
      end
    end
  end
end
