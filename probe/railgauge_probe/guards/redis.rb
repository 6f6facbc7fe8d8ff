# frozen_string_literal: true

require_relative "../cache_servers"
require_relative "../user_servers"

module RailgaugeProbe
  module Guards
    # Sends the app's caches and queues to the trial's own Redis, each under the database number that it had.
    module Redis
      DATABASE_IN_URL = %r{//[^/]*/(\d+)}

      if CacheServers.wanted?
        # The options are a Hash in redis 3 and 4. Version 5 passes a RedisClient::Config, which is guarded below.
        Guards.wrap("Redis::Client", :initialize) do |original, arguments, _block|
          options = arguments.empty? ? {} : arguments.first
          options.is_a?(Hash) ? original.call(private_options(options)) : original.call(*arguments)
        end

        Guards.wrap("RedisClient::Config", :initialize) do |original, (options), _block|
          original.call(**private_options(options || {}))
        end

        Guards.forbid("RedisClient::SentinelConfig", "Redis cluster")
        Guards.forbid("RedisClient::ClusterConfig", "Redis cluster")
      else
        Guards.wrap("Redis::Client", :initialize) do |original, arguments, _block|
          original.call(*arguments)
          check_shared(original.receiver) if arguments.empty? || arguments.first.is_a?(Hash)
        end

        Guards.wrap("RedisClient::Config", :initialize) do |original, arguments, _block|
          original.call(*arguments)
          check_shared(original.receiver)
        end
      end

      # A client has worked its address out, and has not dialled it yet.
      def self.check_shared(client)
        address = client.path ? File.expand_path(client.path) : UserServers.address(client.host, client.port)
        UserServers.check_cache("Redis", [address])
      end

      def self.private_options(options)
        url = options[:url] || options["url"]
        database = url.to_s[DATABASE_IN_URL, 1] || 0
        CacheServers.without_address(options).merge(url: "redis://#{CacheServers.address_of("Redis")}/#{database}")
      end
    end
  end
end
