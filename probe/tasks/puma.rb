# frozen_string_literal: true

require "puma"
require "puma/configuration"

module RailgaugeProbe
  # Reports how the app's own configuration would have Puma serve, as the app's Puma reads it. No server starts.
  #
  #   puma.rb FILE [VARIABLE_TO_FORGET]...
  module PumaTask
    # These change how fast Puma serves, and Railgauge's Puma does not take them from the app.
    UNUSED_OPTIONS = %w[
      queue_requests enable_keep_alives max_keep_alive max_fast_inline wait_for_less_busy_worker fork_worker
      mold_worker nakayoshi_fork io_selector_backend fiber_per_request clean_thread_locals max_io_threads http_parser
    ].freeze

    def self.run(file, *forgotten)
      forgotten.each { |variable| ENV.delete(variable) }
      ENV["PORT"] ||= "3000"
      Record.announce("puma_settings", report(options_of(file)))
    end

    # Under `rails server`, the file may use Rails.
    def self.options_of(file)
      read(file)
    rescue NameError
      raise unless File.file?("config/application.rb") && require(File.expand_path("config/application"))

      retry
    end

    def self.read(file)
      configuration = Puma::Configuration.new(config_files: [file])
      configuration.load
      configuration.clamp
      configuration.options
    end

    def self.report(options)
      unused = {}
      options.file_options.each do |name, value|
        unused[name] = value.is_a?(Proc) ? "a block" : value.to_s if UNUSED_OPTIONS.include?(name.to_s)
      end
      {
        "workers" => options[:workers].to_i,
        "threads" => options[:max_threads].to_i,
        "least_threads" => options[:min_threads].to_i,
        "preload" => !!options[:preload_app],
        "unused" => unused
      }
    end
  end
end

RailgaugeProbe::PumaTask.run(*ARGV)
