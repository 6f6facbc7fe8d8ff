# frozen_string_literal: true

require "etc"

module Railgauge
  module Onboarding
    # Chooses the data that a Rails app's trials start from. A checkout seldom has a production database, and if its
    # settings name a real one, that is no place for a benchmark. So the development data stands in for it, unless both
    # are files.
    class DatabaseChoice
      URL_PASSWORD = %r{(//[^:/@]*):[^@/]*@} #: Regexp
      QUERY_PASSWORD = /(?<=[?&])\w*password=[^&]*&|[?&]\w*password=[^&]*\z/ #: Regexp

      # @rbs @root: String
      # @rbs @report: DatabaseReport

      #: (String, DatabaseReport) -> void
      def initialize(root, report)
        @root = root
        @report = report
      end

      # Whether Railgauge can give each trial a copy of it.
      #: () -> bool
      def copied? = adapter.include?("sqlite") || (adapter.include?("postg") && !@report.jdbc)

      # Variables for the workload. A DATABASE_URL in the shell is the user's own choice.
      #: () -> Hash[String, String]
      def env
        variables = {} #: Hash[String, String]
        return variables unless copied?

        @report.production.each_with_index do |(name, settings), index|
          variable = index.zero? ? "DATABASE_URL" : "#{name.upcase}_DATABASE_URL"
          url = index.zero? ? primary_url(settings) : secondary_url(name, settings)
          variables[variable] = apart_from(settings, url) if url && !ENV.key?(variable)
        end
        variables
      end

      # Variables for this process's own trial, which are never written down.
      #: () -> Hash[String, String]
      def secrets
        password = stand_in.password
        password ? {"PGPASSWORD" => password} : {}
      end

      # Lines for the experiment file.
      #: () -> Array[String]
      def notes
        return advice_for_other_adapter unless copied?
        return [] unless env.key?("DATABASE_URL")

        lines = ["Trials start from a copy of this database, which is itself never written to."]
        lines << "Its password is not kept here: export PGPASSWORD." if stand_in.password
        lines
      end

      private

      #: () -> Array[String]
      def advice_for_other_adapter
        [
          "Railgauge cannot copy a #{adapter} database#{" through JDBC" if @report.jdbc}. Make one for benchmarks,",
          "name it in DATABASE_URL under `env`, and add `shared_database: true` and a `reset:` that restores it."
        ]
      end

      # The primary database of development.
      #: () -> DatabaseSettings
      def stand_in = @report.development.values.first || DatabaseSettings.new

      # A URL starts with its adapter's name.
      #: () -> String
      def adapter
        production_adapter = @report.production.values.first&.adapter
        adapter_or_url = ENV["DATABASE_URL"] || production_adapter || stand_in.adapter || stand_in.url
        adapter_or_url.to_s[/\A\w*/].to_s
      end

      #: () -> bool
      def postgres? = adapter.start_with?("postg")

      #: () -> bool
      def sqlite? = adapter.start_with?("sqlite")

      #: (DatabaseSettings) -> String?
      def primary_url(production)
        return postgres_url(stand_in.database) if postgres?
        return if !sqlite? || file?(production.database)
        return "sqlite3:#{stand_in.database}" if file?(stand_in.database)

        "sqlite3:#{production.database || "storage/production.sqlite3"}"
      end

      #: (String, DatabaseSettings) -> String?
      def secondary_url(name, production)
        if postgres? && stand_in.database
          postgres_url(@report.development[name]&.database || "#{stand_in.database}_#{name}")
        elsif sqlite? && !production.database
          "sqlite3:storage/production_#{name}.sqlite3"
        end
      end

      # Rails merges a URL over production's entry, so it must spell out any part of the address that the entry has.
      #: (DatabaseSettings, String) -> String
      def apart_from(production, url)
        names_server = production.host || production.port
        return url unless postgres? && names_server

        written = Datastores::PostgresUrl.new(url)
        port = written.names_port? ? written.port : ENV.fetch("PGPORT", written.port.to_s).to_i
        written.at(host: written.host.empty? ? usual_host(port) : written.host, port:).to_s
      end

      # Where development finds a server that it does not name.
      #: (Integer) -> String
      def usual_host(port)
        folders = Datastores::DatabaseAddresses::POSTGRES_FOLDERS
        ENV["PGHOST"] || folders.find { |folder| File.socket?("#{folder}/.s.PGSQL.#{port}") } || "localhost"
      end

      #: (String?) -> bool
      def file?(path) = !path.nil? && File.file?(File.expand_path(path, @root))

      # The user is spelt out, under Rails' name for it, or production's would be merged in.
      #: (String?) -> String?
      def postgres_url(database)
        return stand_in.url&.sub(URL_PASSWORD, '\1@')&.gsub(QUERY_PASSWORD, "") unless database

        user = stand_in.username || stand_in.user || ENV["PGUSER"] || Etc.getpwuid&.name
        fields = {"dbname" => database, "host" => stand_in.host, "port" => stand_in.port, "user" => user}
        url = Datastores::PostgresUrl.from_keywords(fields.compact.transform_values(&:to_s))
        url.sub(/(?<=[?&])user=/, "username=")
      end
    end
  end
end
