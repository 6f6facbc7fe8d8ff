# frozen_string_literal: true

module Railgauge
  module CLI
    # The options that a command was given, each read as the type that its declaration calls for.
    # A key is an option's name with underscores, such as "fail_on".
    class Options
      # @rbs!
      #   interface _Named
      #     def name: () -> String
      #   end

      # @rbs @values: Hash[String, Thor::option_value]

      # How an option is written on the command line.
      #: (String) -> String
      def self.flag(key) = "--#{key.tr("_", "-")}"

      #: (Hash[String, Thor::option_value]) -> void
      def initialize(values)
        @values = values
      end

      # Whether an option has a value, or a switch is on.
      #: (String) -> bool
      def given?(key) = !!@values[key]

      #: (String) -> String?
      def text(key)
        value = @values[key]
        value if value.is_a?(String)
      end

      # Of an option that may be repeated.
      #: (String) -> Array[String]
      def texts(key)
        value = @values[key]
        value.is_a?(Array) ? value : [text(key)].compact
      end

      # For an option that is required or has a default.
      #: (String) -> String
      def fetch_text(key) = text(key) || raise(InputError, "#{Options.flag(key)} has no value")

      # A value to be read with the same checks as an experiment file's.
      #: (String) -> Config::Field?
      def field(key)
        fetch_field(key) if given?(key)
      end

      #: (String) -> Config::Field
      def fetch_field(key) = Config::Field.of(fetch_text(key), Options.flag(key), label: key.tr("_", " "))

      #: () -> bool
      def json? = text("format") == "json"

      # The choice that an option names, or else the first.
      #: [T < _Named] (String, among: Array[T]) -> T
      def choose(key, among:)
        name = text(key)
        return among.fetch(0) unless name

        chosen = among.find { |choice| choice.name == name }
        return chosen if chosen

        hint = Config::Wording.choices(name, among.map(&:name))
        raise InputError.new("there is no #{key} named #{name}", hint:)
      end

      # All but the switches, as Config::CommandLine takes them.
      #: () -> Hash[String, String | Array[String]]
      def settings
        settings = {} #: Hash[String, String | Array[String]]
        @values.each do |key, value|
          settings[key] = value if value.is_a?(String) || value.is_a?(Array)
        end
        settings
      end
    end
  end
end
