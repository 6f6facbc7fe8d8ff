# frozen_string_literal: true

module Railgauge
  module Config
    # Reads the maps within a variant or workload: `env`, `gc` and `server`.
    module Settings
      MAX_WORKERS = 64 #: Integer
      MAX_THREADS = 256 #: Integer
      VARIABLE_NAME = /\A[A-Za-z_][A-Za-z0-9_]*\z/ #: Regexp
      GC_NAME = /\A[a-z][a-z0-9_]*\z/ #: Regexp
      GC_SWITCHES = %w[auto_compact disabled].freeze #: Array[String]
      PUMA_KEYS = %w[workers threads preload].freeze #: Array[String]
      PORT_VARIABLE = /\$PORT\b|\$\{PORT\}/ #: Regexp

      #: (Field) -> Hash[String, String]
      def self.env(field)
        field.entries(example: "{RAILS_LOG_LEVEL: warn}").to_h do |name, node|
          variable = Field.new(node, "env.#{name}")
          check_variable(name, variable)
          [name, variable.exact_text]
        end
      end

      #: (Field) -> Hash[String, Integer | Float | bool]
      def self.gc(field)
        locations = {} #: Hash[String, Location]
        field.entries(example: "{heap_growth_factor: 1.1}").to_h do |typed, node|
          name = gc_name(typed)
          setting = Field.new(node, "gc.#{name}")
          check_gc_name(typed, setting, earlier: locations[name])
          locations[name] = node.location
          [name, GC_SWITCHES.include?(name) ? setting.boolean : setting.number]
        end
      end

      #: (String) -> String
      def self.gc_name(typed) = typed.downcase.delete_prefix("ruby_gc_")

      #: (Field) -> ServerSettings
      def self.server(field)
        section = Section.new(field, Keys::SERVER)
        PUMA_KEYS.each { |key| section.refuse_both("command", key) }
        ServerSettings.new(
          command: section.read("command") { |command| server_command(command) },
          workers: section["workers"]&.integer(0, MAX_WORKERS),
          threads: section["threads"]&.integer(1, MAX_THREADS),
          preload: section["preload"]&.boolean
        )
      end

      # A name that is invalid or has no value is not quoted: it may be the tail of a secret that held a comma.
      #: (String, Field) -> void
      def self.check_variable(name, variable)
        unless name.match?(VARIABLE_NAME)
          variable.refuse("an environment variable here has an invalid name",
            hint: "a name is letters, digits and `_`, and starts with no digit; in a file, write `NAME: value`")
        end
        return unless variable.node.null?

        variable.refuse("an environment variable here has no value",
          hint: "write \"\" for an empty one, and quote a value that holds `,` or `#`")
      end

      # Only the measured Ruby can tell which names it honours, so any well-formed name passes here.
      #: (String, Field, earlier: Location?) -> void
      def self.check_gc_name(typed, setting, earlier:)
        unless gc_name(typed).match?(GC_NAME)
          setting.refuse("#{Wording.quote(typed)} cannot be a GC setting",
            hint: "write it like `heap_growth_factor: 1.1`, with no comma in the number")
        end
        return unless earlier

        setting.refuse("duplicate `#{setting.label}`: it is also at #{earlier}", hint: "remove one of them")
      end

      #: (Field) -> Array[String]
      def self.server_command(field) = Words.command(field).map { |word| word.gsub(PORT_VARIABLE, "{port}") }

      private_class_method :check_variable, :check_gc_name, :server_command
    end
  end
end
