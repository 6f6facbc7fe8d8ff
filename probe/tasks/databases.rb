# frozen_string_literal: true

module RailgaugeProbe
  # Reports a Rails app's database settings, without connecting to any database. The app is loaded as for production,
  # since the gems of development are not installed.
  module DatabasesTask
    # Those of the experiment that wait for this task's answer are not development's.
    GIVEN = ENV.to_hash.reject { |_name, value| value.b.include?("{password}") }
    # As dotenv reads them. The last wins.
    DEVELOPMENT_FILES = %w[.env .env.development .env.local .env.development.local].freeze
    PRODUCTION_FILES = %w[.env.production .env.production.local].freeze
    ASSIGNMENT = /^[ \t]*(?:export[ \t]+)?(\w+)(?:[ \t]*=|:[ \t])[ \t]*(?:'([^']*)'|"((?:[^"\\]|\\.)*)"|([^#\r\n]*))/
    ESCAPE_OR_VARIABLE = /\\(.)|\$\{(\w+)\}|\$(\w+)/
    # Each with its key. The first wins.
    CREDENTIALS = [
      %w[config/credentials/development.yml.enc config/credentials/development.key],
      %w[config/credentials.yml.enc config/master.key]
    ].freeze

    def self.run
      withheld = ENV.keys - GIVEN.keys
      require File.expand_path("config/application")
      production = entries_of("production")
      development = development_entries(without: withheld + variables_in(PRODUCTION_FILES).keys)
      databases = {"production" => production, "development" => with_url_variables(development)}
      Record.announce("databases", databases.merge("jdbc" => RUBY_ENGINE == "jruby"))
    end

    # An environment with one database may leave its name out.
    def self.entries_of(environment)
      settings = Rails.application.config.database_configuration[environment] || {}
      settings = {"url" => settings} if settings.is_a?(String)
      (settings.values.all? { |value| value.is_a?(Hash) }) ? settings : {"primary" => settings}
    end

    # database.yml may ask for the environment, its variables and its credentials. On a server, it may insist on
    # variables that only production has.
    def self.development_entries(without: [])
      as_in_production = entries_of("development")
      without.each { |name| ENV.delete(name) }
      ENV.update(variables_in(DEVELOPMENT_FILES).merge(GIVEN))
      Rails.env = ENV["RAILS_ENV"] = "development"
      use_development_credentials if Rails.application.respond_to?(:credentials=)
      entries_of("development")
    rescue KeyError
      as_in_production
    end

    def self.use_development_credentials
      file, key_path = CREDENTIALS.find { |paths| paths.all? { |path| File.file?(path) } }
      Rails.application.credentials = Rails.application.encrypted(file, key_path: key_path) if file
    end

    # As a trial's Rails merges them.
    def self.with_url_variables(entries)
      entries = {"primary" => {}} if entries.empty? && ENV["DATABASE_URL"].present?
      main = entries.key?("primary") ? "primary" : entries.keys.first
      entries.each_with_object({}) do |(name, entry), merged|
        usual = ENV["DATABASE_URL"] if name == main
        merged[name] = entry.merge("url" => [entry["url"], ENV["#{name.upcase}_DATABASE_URL"], usual].find(&:present?))
      end
    end

    def self.variables_in(files)
      texts = files.select { |file| File.file?(file) }.map { |file| File.read(file, mode: "rb:BOM|UTF-8") }
      texts.each_with_object({}) do |text, variables|
        text.encode("UTF-8").scrub.scan(ASSIGNMENT) do |name, literal, quoted, bare|
          variables[name] = literal || expanded(quoted || bare.strip, variables.merge(GIVEN))
        end
      end
    end

    def self.expanded(text, variables)
      text.gsub(ESCAPE_OR_VARIABLE) { $1 || variables[$2 || $3] }
    end
  end
end

RailgaugeProbe::DatabasesTask.run
