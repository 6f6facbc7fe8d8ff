# frozen_string_literal: true

require "psych"

module Railgauge
  module Onboarding
    module Databases
      # Guesses from the text of database.yml whether the server that `init` will need is down. Only the app can read
      # that file for certain, and for that it needs its gems, which take minutes.
      class Forecast
        CODE = /<%.*?%>/m #: Regexp
        UNKNOWN = "unknown" #: String
        LOCAL_HOSTS = [nil, "localhost", "127.0.0.1"].freeze #: Array[String?]
        OVERRIDES = %w[DATABASE_URL PGHOST PGPORT MYSQL_HOST MYSQL_TCP_PORT MYSQL_UNIX_PORT].freeze #: Array[String]

        # @rbs @outline: Outline

        #: (Outline) -> void
        def initialize(outline)
          @outline = outline
        end

        #: () -> String?
        def warning
          return if OVERRIDES.any? { |name| ENV.key?(name) }

          environments = read
          adapter = main_entry(environments["production"])["adapter"].to_s
          port = local_port(main_entry(environments["development"]), Adapters.named(adapter)&.port)
          return if port.nil? || System::Ports.open?(port)

          "Production uses #{adapter}, and no server answers on this machine's port #{port}. " \
            "Start one while the gems install"
        end

        private

        # Empty where the file is no YAML without its code.
        #: () -> json_object
        def read
          text = @outline.files("config/database.yml").map { |file| AppText.read(file) }.join
          as_object(Psych.safe_load(text.gsub(CODE, UNKNOWN), aliases: true))
        rescue Psych::Exception
          {}
        end

        # An environment with one database may leave its name out.
        #: (json) -> json_object
        def main_entry(environment)
          settings = as_object(environment)
          settings.key?("adapter") ? settings : as_object(settings.values.first)
        end

        #: (json) -> json_object
        def as_object(value) = value.is_a?(Hash) ? value.transform_keys(&:to_s) : {}

        # Nil unless the entry plainly names a port of this machine.
        #: (json_object, Integer?) -> Integer?
        def local_port(entry, usual_port)
          return if usual_port.nil? || entry["url"] || entry["socket"] || !LOCAL_HOSTS.include?(entry["host"]&.to_s)

          Integer(entry.fetch("port", usual_port).to_s, exception: false)
        end
      end
    end
  end
end
