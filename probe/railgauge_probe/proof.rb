# frozen_string_literal: true

module RailgaugeProbe
  # What this process really is, whatever it was asked to be.
  module Proof
    class << self
      attr_accessor :server
    end

    def self.report
      {
        "ruby" => RUBY_DESCRIPTION,
        "ruby_version" => RUBY_VERSION,
        "engine" => RUBY_ENGINE,
        "executable" => Platform.executable,
        "jit" => Jit.name_in_use,
        # A library that fails to preload costs one line on stderr and nothing else, so only this list can tell.
        "libraries" => Platform.libraries,
        "gc" => Collector.settings,
        "rails_env" => rails_env,
        "cache_store" => cache_store,
        "server" => server,
        "database_latency" => database_latency
      }
    end

    def self.database_latency
      Database::Latency.proven_seconds if defined?(RailgaugeProbe::Database::Latency)
    end

    def self.rails?
      defined?(Rails.application) && Rails.application
    end

    def self.rails_env
      Rails.env.to_s if rails?
    end

    def self.cache_store
      Rails.cache.class.name if rails?
    end
  end
end
