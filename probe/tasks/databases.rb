# frozen_string_literal: true

# Reports a Rails app's database settings, without connecting to any database.
require File.expand_path("config/application")

settings = Rails.application.config.database_configuration.slice("development", "production")
by_name = settings.transform_values { |each| (each || {}).values.all?(Hash) ? each : {"primary" => each} }
RailgaugeProbe::Record.announce("databases", by_name)
