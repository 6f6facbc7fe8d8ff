# frozen_string_literal: true

module RailgaugeProbe
  # What this process really is, whatever it was asked to be.
  module Proof
    class << self
      attr_accessor :server
    end

    def self.report
      {
        "ruby" => RUBY_DESCRIPTION, "ruby_version" => RUBY_VERSION, "engine" => RUBY_ENGINE, "executable" => executable,
        "jit" => Jit.name_in_use, "libraries" => libraries, "gc" => Collector.settings,
        "rails_env" => (Rails.env.to_s if rails?), "cache_store" => (Rails.cache.class.name if rails?),
        "server" => server
      }
    end

    def self.rails?
      defined?(Rails.application) && Rails.application
    end

    def self.executable
      File.readlink("/proc/self/exe") if File.symlink?("/proc/self/exe")
    end

    # A library that fails to preload costs one line on stderr and nothing else, so only the memory map can tell.
    def self.libraries
      return unless File.exist?("/proc/self/maps")

      File.binread("/proc/self/maps").scan(/^\S+ r-xp \S+ \S+ \S+ +(\/.*)$/n).flatten.uniq
    end
  end
end
