# frozen_string_literal: true

module Railgauge
  module Config
    # One variant as a command-line argument, such as `jit=yjit,gc.heap_growth_factor=1.1`.
    class Spec
      # One `KEY=VALUE`. The key may be dotted, as in `env.NAME`.
      class Setting < Value
        attr_reader :key #: String
        attr_reader :value #: String

        #: () -> bool
        def dotted? = key.include?(".")

        #: () -> String
        def outer_key = key.partition(".").first

        #: () -> String
        def inner_key = key.partition(".").last
      end

      KEYS = ["name", *Keys::VARIANT.names].freeze #: Array[String]
      # An example for each key that is only written dotted.
      DOTTED_EXAMPLES = {
        "env" => "env.NAME=value", "gc" => "gc.heap_growth_factor=1.1", "server" => "server.threads=3"
      }.freeze #: Hash[String, String]
      # `ruby` is written either way: dotted, it is a build.
      PLAIN_KEYS = (KEYS - DOTTED_EXAMPLES.keys - ["ruby"]).freeze #: Array[String]
      PATH_KEYS = %w[ruby ruby.source ruby.patch malloc require gemfile].freeze #: Array[String]
      KNOWN_KEY = /\A\s*(?:#{KEYS.join("|")})(?:\.[^=]*)?=/ #: Regexp
      # These values never hold a comma, so what follows one is a key even if it is misspelt.
      COMMA_FREE = /\A\s*(?:default\z|jit=|ref=|gc\.|server\.(?!command)|malloc=\w+\z)/ #: Regexp
      SECRET = %r{
        key|secret|token|pass|pwd|url|uri|dsn|auth|credential|private|cert|salt|sign|cookie|session|licen[sc]e|hook|
        ://|@
      }xi #: Regexp
      NAME_LENGTH = 48 #: Integer

      attr_reader :location #: Location

      # @rbs @settings: Array[Setting]

      # Names are printed and stored, so a value that may be a secret stays out of them.
      #: (String, String) -> String
      def self.describe(key, value)
        return "#{key}=#{File.basename(value.delete_suffix("/bin/ruby"))}" if PATH_KEYS.include?(key)

        whole = "#{key}=#{value}"
        free_text = key == "after_boot" || key.start_with?("env.")
        (free_text && (whole.match?(SECRET) || secret?(key, value))) ? key : whole
      end

      #: (String, String) -> bool
      def self.secret?(key, value)
        return true if System::Masking::Names.secret?(key) || System::Masking::Values.key?(value)

        System::Masking::Code.secrets_in(value).any?
      end
      private_class_method :secret?

      #: (String, Location) -> void
      def initialize(argument, location)
        @location = location
        text = Field.at(System::Utf8.labelled(argument), location, label: "the variant").text
        parts = split_at_keys(text) - ["default"]
        @settings = parts.map { |part| parse_setting(part) }
        refuse_repeated_key
      end

      #: () -> String?
      def given_name
        setting = @settings.find { |candidate| candidate.key == "name" }
        Name.check(setting.value, location) if setting
      end

      #: () -> String
      def default_name
        return "default" if @settings.empty?

        descriptions = @settings.map { |setting| Spec.describe(setting.key, setting.value) }
        Name.from(descriptions.join(","), length: NAME_LENGTH)
      end

      # The same variant as a file would give it.
      #: () -> Node
      def node
        groups = @settings.group_by(&:outer_key).except("name")
        Node.map(groups.to_h { |key, settings| [key, value_node(key, settings)] }, location)
      end

      private

      # A comma belongs to the value, unless a key follows it.
      #: (String) -> Array[String]
      def split_at_keys(text)
        parts = [] #: Array[String]
        text.split(",", -1).each do |piece|
          parts << (starts_setting?(piece, after: parts.last) ? piece : "#{parts.pop},#{piece}")
        end
        parts
      end

      #: (String, after: String?) -> bool
      def starts_setting?(piece, after:)
        return true if after.nil? || piece.match?(KNOWN_KEY)

        after.match?(COMMA_FREE) && piece.include?("=")
      end

      #: (String) -> Setting
      def parse_setting(part)
        key, equals, value = part.lstrip.partition("=")
        refuse("#{Wording.quote(key)} is not KEY=VALUE", hint: bare_word_hint(key)) if equals.empty?
        setting = Setting.new(key:, value:)
        check_dot(setting)
        setting
      end

      #: (Setting) -> void
      def check_dot(setting)
        key = setting.outer_key
        if DOTTED_EXAMPLES.key?(key) && setting.inner_key.empty?
          refuse("`#{key}` needs a key of its own", hint: "write it like `#{DOTTED_EXAMPLES[key]}`")
        elsif PLAIN_KEYS.include?(key) && setting.dotted?
          refuse("`#{key}` has no keys of its own", hint: "write `#{key}=VALUE`")
        end
      end

      #: (String) -> String
      def bare_word_hint(word)
        return "did you mean `jit=#{word}`?" if Variant::JITS.include?(word)
        return "did you mean `malloc=#{word}`?" if Variant::MALLOCS.include?(word)

        "write it like `jit=yjit,malloc=jemalloc`, or `default` for no settings"
      end

      #: () -> void
      def refuse_repeated_key
        keys = @settings.map(&:key) - ["require"]
        repeated = keys.find { |key| keys.count(key) > 1 }
        return unless repeated

        refuse("duplicate #{Wording.quote(repeated)}", hint: "give each variant as an argument of its own")
      end

      #: (String, Array[Setting]) -> Node
      def value_node(key, settings)
        return Node.list(settings.map { |setting| scalar(setting) }, location) if key == "require"
        return scalar(settings.fetch(0)) if settings.none?(&:dotted?)

        entries = settings.to_h { |setting| [setting.key.delete_prefix("#{key}."), scalar(setting)] }
        Node.map(entries, location)
      end

      #: (Setting) -> Node
      def scalar(setting) = Node.scalar(setting.value, location)

      #: (String, hint: String) -> bot
      def refuse(message, hint:) = raise(InputError.new(message, at: location, hint:))
    end
  end
end
