# frozen_string_literal: true

module RailgaugeProbe
  # What stands between a plain request on loopback and a Rails app in production.
  module Site
    RATE_LIMITS = %w[rate_limit.action_controller throttle.rack_attack].freeze

    # It tells of itself, since a server's master, which the controller would ask, may never load the app.
    # Rails' own limiter may answer with a redirect, which looks like a wrong password.
    def self.watch
      return unless Proof.rails?

      Record.announce("site", report)
      RATE_LIMITS.each do |event|
        ActiveSupport::Notifications.subscribe(event) { Record.announce("rate_limited") }
      end
    end

    # The headers that a proxy in front of it would send.
    def self.report
      return {"headers" => {}} unless Proof.rails?

      config = Rails.application.config
      {"headers" => {"X-Forwarded-Proto" => protocol(config), "Host" => host(config)}}
    end

    # Nil where plain HTTP will do.
    def self.protocol(config)
      assumes_ssl = config.respond_to?(:assume_ssl) && config.assume_ssl
      "https" if config.force_ssl || assumes_ssl
    end

    # Nil where localhost will do. A leading dot stands for a domain with its subdomains.
    def self.host(config)
      return unless config.respond_to?(:hosts)

      names = Array(config.hosts).grep(String).map { |name| name.sub(/\A\./, "") }
      names.first unless names.include?("localhost")
    end
  end
end
