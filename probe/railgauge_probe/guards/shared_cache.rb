# frozen_string_literal: true

require_relative "../cache_servers"

module RailgaugeProbe
  module Guards
    # Where trials use the app's own cache server, a namespace is the most that can keep them apart.
    module SharedCache
      unless CacheServers.wanted?
        Guards.wrap("ActiveSupport::Cache::Store", :initialize) do |original, (options), _block|
          namespaced = (options || {}).merge(namespace: RailgaugeProbe.setting("namespace"))
          original.call(namespaced)
        end
      end
    end
  end
end
