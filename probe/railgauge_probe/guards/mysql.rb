# frozen_string_literal: true

require_relative "../user_servers"

module RailgaugeProbe
  module Guards
    # Railgauge cannot copy a MySQL database, so a trial may reach one only if the experiment shares it.
    module Mysql
      USUAL_PORT = 3306

      ["Mysql2::Client", "Trilogy"].each do |client|
        Guards.wrap(client, :initialize) do |original, arguments, _block|
          UserServers.check_database("MySQL database", [address_in(arguments.first || {})])
          original.call(*arguments)
        end
      end

      def self.address_in(given)
        options = given.each_with_object({}) { |(key, value), by_symbol| by_symbol[key.to_sym] = value }
        host = options[:host] || options[:hostname]
        socket = options[:socket] || options[:sock]
        return File.expand_path(socket) if socket && [nil, "localhost"].include?(host)

        UserServers.address(host, options[:port] || USUAL_PORT)
      end
    end
  end
end
