# frozen_string_literal: true

require "etc"

module Railgauge
  module Onboarding
    module Databases
      # Rails merges a URL over production's entry, so it spells out the user, and any part of the address that the
      # entry has.
      class Postgres
        #: () -> Integer
        def port = Datastores::PostgresUrl::USUAL_PORT

        #: (Entry) -> String?
        def url_for(entry)
          settings = entry.stand_in
          return unless settings

          url = Datastores::PostgresUrl.from_keywords(keywords_of(settings)).sub(/(?<=[?&])user=/, "username=")
          url = with_server(Datastores::PostgresUrl.new(url)) if entry.production.host || entry.production.port
          (entry.adapter == "postgis") ? url.sub("postgresql", "postgis") : url
        end

        private

        #: (ProbeClient::DatabaseSettings) -> Hash[String, String]
        def keywords_of(settings)
          user = settings.username || ENV["PGUSER"] || Etc.getpwuid&.name
          address = {"dbname" => settings.database, "host" => settings.host, "port" => settings.port}
          address.merge("user" => user, "password" => settings.password).compact.merge(settings.tls)
        end

        #: (Datastores::PostgresUrl) -> String
        def with_server(url)
          number = url.names_port? ? url.port : ENV.fetch("PGPORT", port.to_s).to_i
          url.at(host: url.host.empty? ? usual_host(number) : url.host, port: number).to_s
        end

        # Where development finds a server that it does not name.
        #: (Integer) -> String
        def usual_host(number)
          folders = Datastores::DatabaseAddresses::POSTGRES_FOLDERS
          ENV["PGHOST"] || folders.find { |folder| File.socket?("#{folder}/.s.PGSQL.#{number}") } || "localhost"
        end
      end
    end
  end
end
