# frozen_string_literal: true

module RailgaugeProbe
  # Gives each pool of Active Record at least so many connections, whatever database.yml says.
  module PoolSize
    # Rails 8.1 has the second name, and takes nil for no limit.
    VARIABLES = [:@size, :@max_connections].freeze

    def self.at_least(count)
      Guards.wrap("ActiveRecord::ConnectionAdapters::ConnectionPool", :initialize) do |original, arguments, block|
        original.call(*arguments, &block)
        widen(original.receiver, count)
      end
    end

    def self.widen(pool, count)
      (VARIABLES & pool.instance_variables).each do |name|
        size = pool.instance_variable_get(name)
        pool.instance_variable_set(name, count) if size && size < count
      end
    end
  end
end
