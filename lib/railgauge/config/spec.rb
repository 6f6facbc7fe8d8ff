# frozen_string_literal: true

module Railgauge
  module Config
    # One variant as a command-line argument, such as `jit=yjit,gc.heap_growth_factor=1.1`.
    class Spec
      KEYS = ["name", *Keys::VARIANT.names].freeze #: Array[String]
      EXAMPLES = {"env" => "env.NAME=value", "gc" => "gc.heap_growth_factor=1.1", "server" => "server.threads=3"}.freeze #: Hash[String, String]
      KNOWN_KEY = /\A\s*(?:#{KEYS.join("|")})(?:\.[^=]*)?=/ #: Regexp
      # These values never hold a comma, so what follows one is a key even if it is misspelt.
      COMMA_FREE = /\A\s*(?:default\z|jit=|ref=|gc\.|server\.(?!command)|malloc=\w+\z)/ #: Regexp
      SECRET = %r{key|secret|token|pass|pwd|url|uri|dsn|auth|credential|private|cert|salt|sign|cookie|session|licen[sc]e|hook|://|@}i #: Regexp
      NAME_LENGTH = 48 #: Integer

      attr_reader :location #: Location

      # @rbs @pairs: Array[[String, String]]

      # Names are printed and stored, so a value that may be a secret stays out of them.
      #: (String, String) -> String
      def self.describe(key, value)
        case key
        when "ruby", "ruby.source", "ruby.patch", "malloc", "require", "gemfile" then "#{key}=#{File.basename(value.delete_suffix("/bin/ruby"))}"
        when "after_boot", /\Aenv\./ then "#{key}=#{value}".match?(SECRET) ? key : "#{key}=#{value}"
        else "#{key}=#{value}"
        end
      end

      #: (String, Location) -> void
      def initialize(text, location)
        @location = location
        parts = split(Field.new(Node.scalar(Folder.utf8(text), location), "the variant").text)
        @pairs = (parts - ["default"]).map { |part| pair(part) }
        repeated, = (@pairs.map(&:first) - ["require"]).tally.find { |_, count| count > 1 }
        refuse("duplicate #{Wording.quote(repeated)}", "give each variant as an argument of its own") if repeated
      end

      #: () -> String?
      def given_name = @pairs.to_h["name"]&.then { |name| Name.check(name, location) }

      #: () -> String
      def default_name
        @pairs.empty? ? "default" : Name.from(@pairs.map { |key, value| Spec.describe(key, value) }.join(","), length: NAME_LENGTH)
      end

      #: () -> Node
      def node
        groups = @pairs.group_by { |key, _| key[/\A[^.]*/].to_s }.except("name")
        Node.map(groups.to_h { |key, pairs| [key, value_node(key, pairs)] }, location)
      end

      private

      #: (String) -> Array[String]
      def split(text)
        parts = [] #: Array[String]
        text.split(",", -1).each do |piece|
          last = parts.last
          starts = last.nil? || piece.match?(KNOWN_KEY) || (last.match?(COMMA_FREE) && piece.include?("="))
          parts << (starts ? piece : "#{parts.pop},#{piece}")
        end
        parts
      end

      #: (String) -> [String, String]
      def pair(part)
        key, equals, value = part.lstrip.partition("=")
        refuse("#{Wording.quote(key)} is not KEY=VALUE", bare_word_hint(key)) if equals.empty?
        outer, dot, inner = key.partition(".")
        example = EXAMPLES[outer]
        refuse("`#{outer}` needs a key of its own", "write it like `#{example}`") if example && inner.empty?
        refuse("`#{outer}` has no keys of its own", "write `#{outer}=VALUE`") if !example && !dot.empty? && (KEYS - ["ruby"]).include?(outer)
        [key, value]
      end

      #: (String) -> String
      def bare_word_hint(word)
        return "did you mean `jit=#{word}`?" if Variant::JITS.include?(word)
        return "did you mean `malloc=#{word}`?" if Variant::MALLOCS.include?(word)

        "write it like `jit=yjit,malloc=jemalloc`, or `default` for no settings"
      end

      #: (String, Array[[String, String]]) -> Node
      def value_node(key, pairs)
        values = pairs.map { |_, value| Node.scalar(value, location) }
        return Node.list(values, location) if key == "require"
        return values.fetch(0) if pairs.map(&:first) == [key]

        Node.map(pairs.to_h { |dotted, value| [dotted.delete_prefix("#{key}."), Node.scalar(value, location)] }, location)
      end

      #: (String, String) -> bot
      def refuse(message, hint) = raise(InputError.new(message, at: location, hint:))
    end
  end
end
