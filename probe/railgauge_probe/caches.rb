# frozen_string_literal: true

module RailgaugeProbe
  # Keeps each trial's caches and queues to itself. Variants get the same requests, so one would be served another's work.
  module Caches
    ADDRESS_KEYS = [:url, :host, :port, :path, :scheme, :ssl, :ssl_params, :ssl_context, :username, :password, :sentinels, :role].freeze

    # The options are a Hash in redis 3 and 4. Version 5 passes a Config, which has been through RedisConfig.
    module OldRedis
      def initialize(*arguments)
        arguments[0] = Caches.redis(arguments[0] || {}) if arguments.empty? || arguments[0].is_a?(Hash)
        super
      end
      ruby2_keywords(:initialize) if respond_to?(:ruby2_keywords, true)
    end

    module RedisConfig
      def initialize(**options)
        super(**Caches.redis(options))
      end
    end

    module RedisGroup
      def initialize(*)
        Guards.refuse("Redis cluster")
      end
    end

    module Dalli
      def initialize(_servers = nil, options = {})
        super("127.0.0.1:#{Caches.port_of("memcached")}", Caches.without_address(options))
      end
    end

    # For a file cache outside the app.
    module FileStore
      def initialize(path, *rest)
        super(Guards.stand_in(path.to_s) || path, *rest)
      end
      ruby2_keywords(:initialize) if respond_to?(:ruby2_keywords, true)
    end

    # With the app's own server, a namespace is the most that can be done.
    module Namespace
      def initialize(*)
        super
        @options = @options.merge(namespace: RailgaugeProbe.setting("namespace"))
      end
      ruby2_keywords(:initialize) if respond_to?(:ruby2_keywords, true)
    end

    Guards::TABLE["ActiveSupport::Cache::FileStore"] = FileStore
    if RailgaugeProbe.setting("shared_cache") == "true"
      Guards::TABLE["ActiveSupport::Cache::Store"] = Namespace
    else
      Guards::TABLE.update(
        "Redis::Client" => OldRedis, "RedisClient::Config" => RedisConfig, "Dalli::Client" => Dalli,
        "RedisClient::SentinelConfig" => RedisGroup, "RedisClient::ClusterConfig" => RedisGroup
      )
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
