# frozen_string_literal: true

require "etc"

module Railgauge
  module Onboarding
    module Databases
      # MySQL and MariaDB. Rails merges a URL over production's entry, so it spells out the user and the server.
      class Mysql
        # Where Trilogy goes if it is given no host.
        TRILOGY_SOCKET = "/tmp/mysql.sock" #: String

        #: () -> Integer
        def port = Datastores::MysqlUrl::USUAL_PORT

        #: (Entry) -> String?
        def url_for(entry)
          settings = entry.stand_in
          return unless settings

          number = settings.port || (port.to_s if entry.production.port)
          login = {"username" => settings.username || Etc.getpwuid&.name, "password" => settings.password}
          keywords = login.merge(server_of(settings), {"port" => number, "database" => settings.database}).compact
          scheme = (entry.adapter == "trilogy") ? "trilogy" : "mysql2"
          Datastores::MysqlUrl.from_keywords(keywords.merge(settings.tls), scheme:)
        end

        private

        # Trilogy prefers a socket to a host, and mysql2 takes one only in place of localhost.
        #: (ProbeClient::DatabaseSettings) -> Hash[String, String?]
        def server_of(settings)
          host = settings.host
          return {"host" => host} if host && host != "localhost" && settings.adapter != "trilogy"

          socket = settings.socket || (TRILOGY_SOCKET if settings.adapter == "trilogy" && !host)
          socket ? {"socket" => socket} : {"host" => host}
        end
      end
    end
  end
end
