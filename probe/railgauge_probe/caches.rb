# frozen_string_literal: true

module RailgaugeProbe
  # Keeps each trial's caches and queues to itself. Variants get the same requests, so one would be served another's work.
  module Caches
    ADDRESS_KEYS = [:url, :host, :port, :path, :scheme, :ssl, :ssl_params, :ssl_context, :username, :password, :sentinels, :role].freeze

    Guards.wrap("ActiveSupport::Cache::FileStore", :initialize) { |original, (path, *rest), _| original.call(Guards.stand_in(path.to_s) || path, *rest) }

    if RailgaugeProbe.setting("shared_cache") == "true"
      # With the app's own server, a namespace is the most that can be done.
      Guards.wrap("ActiveSupport::Cache::Store", :initialize) do |original, (options), _|
        original.call((options || {}).merge(namespace: RailgaugeProbe.setting("namespace")))
      end
    else
      # The options are a Hash in redis 3 and 4. Version 5 passes a RedisClient::Config.
      Guards.wrap("Redis::Client", :initialize) do |original, arguments, _|
        (arguments.empty? || arguments[0].is_a?(Hash)) ? original.call(redis(arguments[0] || {})) : original.call(*arguments)
      end
      Guards.wrap("RedisClient::Config", :initialize) { |original, (options), _| original.call(**redis(options || {})) }
      Guards.wrap("Dalli::Client", :initialize) { |original, (_, options), _| original.call("127.0.0.1:#{port_of("memcached")}", without_address(options || {})) }
      Guards.forbid("RedisClient::SentinelConfig", "Redis cluster")
      Guards.forbid("RedisClient::ClusterConfig", "Redis cluster")
    end

    def self.port_of(service)
      RailgaugeProbe.setting("#{service}_port") || Guards.refuse(service)
    end

    def self.without_address(options)
      options.reject { |key, _| ADDRESS_KEYS.include?(key.to_sym) }
    end

    def self.redis(options)
      database = (options[:url] || options["url"]).to_s[%r{//[^/]*/(\d+)}, 1] || 0
      without_address(options).merge(url: "redis://127.0.0.1:#{port_of("Redis")}/#{database}")
    end
  end
end
