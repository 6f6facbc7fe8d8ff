# frozen_string_literal: true

require_relative "../cache_servers"

module RailgaugeProbe
  module Guards
    # Sends Dalli to the trial's own memcached.
    module Memcached
      if CacheServers.wanted?
        Guards.wrap("Dalli::Client", :initialize) do |original, (_servers, options), _block|
          original.call(CacheServers.address_of("memcached"), CacheServers.without_address(options || {}))
        end
      end
    end
  end
end
