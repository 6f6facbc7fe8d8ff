# frozen_string_literal: true

module Railgauge
  module Datastores
    # Gives each variant throwaway copies of a database, on the user's own PostgreSQL server. It never writes to the
    # original.
    class Postgres
      # Through these, `db:drop` would reach the user's own databases.
      MAINTENANCE_DATABASES = %w[postgres template1].freeze #: Array[String]
      JANITOR = Janitor::Program.new(
        file: File.join(ROOT, "probe/postgres_janitor.rb"), product: "PostgreSQL", driver: "pg",
        hint: "the server must be running, the role needs CREATEDB and the right to set what ALTER DATABASE has set, " \
          "and nothing else, such as a server or console, may be connected to the database"
      ) #: Janitor::Program

      # @rbs @workload: Workload
      # @rbs @notify: notify
      # @rbs @janitors: Array[Janitor]

      #: (Workload, notify: notify) -> void
      def initialize(workload, notify:)
        @workload = workload
        @notify = notify
        @janitors = []
      end

      #: (ProbeClient::CopyRequest) -> bool
      def handles?(request)
        return PostgresUrl.match?(request.url) && request.gems.include?("pg") if request.url

        request.kind == "PostgreSQL database" && request.connection.key?("dbname")
      end

      # One copy for each folder. `ruby` is in the program's bundle, which has the driver.
      #: (ProbeClient::CopyRequest, folders: Array[String], ruby: System::Command) -> Array[Resource]
      def make_copies(request, folders:, ruby:)
        url = PostgresUrl.new(request.url || PostgresUrl.from_keywords(request.connection))
        refuse_maintenance(request)
        refuse_unnamed(request, url)
        refuse_remote(request) unless url.local?(ruby.env)

        janitor = Janitor.new(JANITOR, ruby:, url: url.maintenance, log: File.join(folders.fetch(0), "janitor.log"))
        @janitors << janitor
        original = locate(url, janitor)
        refuse_remote(request) unless original.local?(ruby.env)

        template = make_template(janitor, original)
        folders.map { DatabaseCopy.new(request.original.to_s, janitor:, original:, template:) }
      end

      #: () -> void
      def close = @janitors.each(&:close)

      private

      # With the server spelt out, or Rails would take it from production's entry in database.yml. A built-in workload
      # stands for no database of the user's.
      #: (PostgresUrl, Janitor) -> PostgresUrl
      def locate(url, janitor)
        host, port = janitor.address
        located = url.at(host:, port:)
        @workload.builtin ? PostgresUrl.new(located.url_of("")) : located
      end

      # The user's database is read once, so that it may go on being used.
      #: (Janitor, PostgresUrl) -> String
      def make_template(janitor, url)
        template = janitor.new_name
        original = url.database unless url.database.empty?
        @notify.call("Copying the PostgreSQL database #{original}") if original
        janitor.create(template, template: original, optional: @workload.setup.any?)
        template
      end

      #: (ProbeClient::CopyRequest) -> void
      def refuse_maintenance(request)
        return unless MAINTENANCE_DATABASES.include?(request.connection.fetch("dbname", ""))

        hint = "Railgauge makes the databases itself; leave db:create, db:drop and db:reset out of `setup`"
        raise request.refusal(@workload, hint:)
      end

      #: (ProbeClient::CopyRequest, PostgresUrl) -> void
      def refuse_unnamed(request, url)
        return if @workload.builtin || !url.database.empty?

        raise InputError.new("DATABASE_URL names no database to copy", at: request.at)
      end

      #: (ProbeClient::CopyRequest) -> bot
      def refuse_remote(request)
        problem = "the database of #{@workload.name} is on another host, where Railgauge makes no copies"
        hint = "point DATABASE_URL at a PostgreSQL on this machine"
        hint += ", or at a database made for benchmarks, with `shared_database: true`" unless @workload.builtin
        raise InputError.new(problem, at: request.at, hint:)
      end
    end
  end
end
