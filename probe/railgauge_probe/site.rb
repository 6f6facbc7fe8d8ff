# frozen_string_literal: true

module RailgaugeProbe
  # What stands between a plain request on loopback and a Rails app in production.
  module Site
    RATE_LIMITS = %w[rate_limit.action_controller throttle.rack_attack].freeze

    # Rails' own limiter may answer with a redirect, which looks like a wrong password.
    def self.watch
      RATE_LIMITS.each { |event| ActiveSupport::Notifications.subscribe(event) { Record.announce("rate_limited") } } if Proof.rails?
    end

    # The headers that a proxy in front of it would send.
    def self.report
      return {"headers" => {}} unless Proof.rails?

      config = Rails.application.config
      https = config.force_ssl || (config.respond_to?(:assume_ssl) && config.assume_ssl)
      {"headers" => {"X-Forwarded-Proto" => (https ? "https" : nil), "Host" => host(config.respond_to?(:hosts) ? config.hosts : [])}}
    end

    def self.host(allowed)
      names = Array(allowed).grep(String).map { |name| name.sub(/\A\./, "") }
      names.first unless names.include?("localhost")
    end
  end
end
