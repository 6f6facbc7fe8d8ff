# frozen_string_literal: true

module RailgaugeProbe
  # The trial's own cache servers. Variants get the same requests, so on one server each would be served another's work.
  module CacheServers
    # The options with which a client would find the app's own server, or sign in to it.
    ADDRESS_KEYS = [
      :url, :host, :port, :path, :scheme, :ssl, :ssl_params, :ssl_context, :username, :password, :sentinels, :role
    ].freeze

    # The experiment may leave the app on its own servers.
    def self.wanted?
      !RailgaugeProbe.on?("shared_cache")
    end

    def self.address_of(service)
      port = RailgaugeProbe.setting("#{service}_port") || Guards.refuse(service)
      "127.0.0.1:#{port}"
    end

    def self.without_address(options)
      options.reject { |key, _| ADDRESS_KEYS.include?(key.to_sym) }
    end
  end
end
