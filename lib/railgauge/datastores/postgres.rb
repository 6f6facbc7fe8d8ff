# frozen_string_literal: true

module Railgauge
  module Datastores
    # Copies of databases on a PostgreSQL server.
    class Postgres < ServerStore
      # Through these, `db:drop` would reach the user's own databases.
      MAINTENANCE_DATABASES = %w[postgres template1].freeze #: Array[String]
      JANITOR = Janitor::Program.new(
        file: File.join(ROOT, "probe/janitors/postgres.rb"), product: "PostgreSQL", driver: "pg",
        hint: "the server must be running, be no standby, and let the role in. " \
          "A password comes from the app's settings, PGPASSWORD or ~/.pgpass"
      ) #: Janitor::Program

      #: (ProbeClient::CopyRequest) -> bool
      def handles?(request)
        return PostgresUrl.match?(request.url) && request.gems.include?("pg") if request.url

        request.kind == "PostgreSQL database" && request.connection.key?("dbname")
      end

      private

      # @rbs override
      def program = JANITOR

      # @rbs override
      def address_in(request) = request.url || PostgresUrl.from_keywords(request.connection)

      # @rbs override
      def parse(address) = PostgresUrl.new(address)

      # @rbs override
      def refuse_database(request, database)
        hint = "Railgauge makes the databases itself; leave db:create, db:drop and db:reset out of `setup`"
        raise request.refusal(@workload, hint:) if MAINTENANCE_DATABASES.include?(request.connection["dbname"].to_s)
        raise InputError.new("DATABASE_URL names no database to copy", at: request.at) if database.empty?
      end

      # @rbs override
      def for_janitor(url) = PostgresUrl.new(url.to_s).for_libpq
    end
  end
end
