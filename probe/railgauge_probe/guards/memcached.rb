# frozen_string_literal: true

require_relative "../cache_servers"
require_relative "../user_servers"

module RailgaugeProbe
  module Guards
    # Sends Dalli to the trial's own memcached.
    module Memcached
      USUAL_PORT = 11_211
      # A weight may follow either form.
      SOCKET = %r{\A/[^:]*}
      SERVER = %r{\A(?:memcached://(?:.*@)?)?(\[[^\]]*\]|[^:/]*)(?::(\d+))?}

      if CacheServers.wanted?
        Guards.wrap("Dalli::Client", :initialize) do |original, (_servers, options), _block|
          original.call(CacheServers.address_of("memcached"), CacheServers.without_address(options || {}))
        end
      else
        Guards.wrap("Dalli::Client", :initialize) do |original, arguments, _block|
          UserServers.check_cache("memcached", addresses_of(arguments.first))
          original.call(*arguments)
        end
      end

      def self.addresses_of(servers)
        listed = Array(servers || ENV["MEMCACHE_SERVERS"] || "127.0.0.1").join(",").split(",").reject(&:empty?)
        listed.map do |server|
          host, port = SERVER.match(server).captures
          server[SOCKET] || UserServers.address(host, port || USUAL_PORT)
        end
      end
    end
  end
end
