# frozen_string_literal: true

require File.expand_path("config/application")

module RailgaugeProbe
  # Reports a Rails app's database settings, without connecting to any database.
  module DatabasesTask
    def self.run
      environments = Rails.application.config.database_configuration.slice("development", "production")
      databases = environments.transform_values { |settings| by_database_name(settings) }
      Record.announce("databases", databases.merge("jdbc" => RUBY_ENGINE == "jruby"))
    end

    # An environment with one database may leave its name out.
    def self.by_database_name(settings)
      named = settings.nil? || settings.values.all?(Hash)
      named ? settings : {"primary" => settings}
    end
  end
end

RailgaugeProbe::DatabasesTask.run
