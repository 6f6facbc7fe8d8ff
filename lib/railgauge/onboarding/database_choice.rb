# frozen_string_literal: true

require "etc"

module Railgauge
  module Onboarding
    # Chooses the data that a Rails app's trials start from. A checkout seldom has a production database, and if its settings
    # name a real one, that is no place for a benchmark. So the development data stands in for it, unless both are files.
    class DatabaseChoice
      # @rbs @root: String
      # @rbs @development: Hash[String, Hash[String, untyped]]
      # @rbs @production: Hash[String, Hash[String, untyped]]

      # The settings are by environment, then by database.
      #: (String, Hash[String, untyped]) -> void
      def initialize(root, settings)
        @root = root
        @development = settings["development"] || {}
        @production = settings["production"] || {}
      end

      # Variables for the workload. A DATABASE_URL in the shell is the user's own choice.
      #: () -> Hash[String, String]
      def env
        urls = @production.each_with_index.to_h do |(name, settings), index|
          [index.zero? ? "DATABASE_URL" : "#{name.upcase}_DATABASE_URL", index.zero? ? primary_url(settings) : other_url(name, settings)]
        end
        urls.compact.reject { |name, _| ENV.key?(name) }
      end

      #: () -> Array[String]
      def notes
        unless copied?
          return ["Railgauge cannot copy a #{adapter} database. Make one for benchmarks, name it in DATABASE_URL under `env`,", "and add `shared_database: true` and a `reset:` command that restores it."]
        end
        return [] unless env.key?("DATABASE_URL")

        ["Trials start from a copy of this database, which is itself never written to.", ("Its password is not kept here: export PGPASSWORD." if source["password"])].compact
      end

      #: () -> bool
      def copied? = adapter.match?(/sqlite|postg/)

      # For this process's own trial, and never written down.
      #: () -> Hash[String, String]
      def secrets = source["password"] ? {"PGPASSWORD" => source["password"].to_s} : {}

      private

      #: () -> Hash[String, untyped]
      def source = @development.values.first || {}

      #: () -> String
      def adapter = (ENV["DATABASE_URL"] || @production.values.first&.[]("adapter") || source["adapter"] || source["url"]).to_s[/\A\w*/].to_s

      #: (Hash[String, untyped]) -> String?
      def primary_url(production)
        return postgres_url(source["database"]) if adapter.start_with?("postg")
        return if !adapter.start_with?("sqlite") || file?(production["database"])

        "sqlite3:#{file?(source["database"]) ? source["database"] : production["database"] || "storage/production.sqlite3"}"
      end

      #: (String, Hash[String, untyped]) -> String?
      def other_url(name, production)
        return postgres_url(@development.dig(name, "database") || "#{source["database"]}_#{name}") if adapter.start_with?("postg") && source["database"]

        "sqlite3:storage/production_#{name}.sqlite3" if adapter.start_with?("sqlite") && !production["database"]
      end

      #: (untyped) -> bool
      def file?(path) = !path.nil? && File.file?(File.expand_path(path, @root))

      # The user is spelt out, under Rails' name for it, or production's would be merged in.
      #: (String?) -> String?
      def postgres_url(database)
        return source["url"]&.sub(%r{(//[^:/@]*):[^@/]*@}, '\1@') unless database

        user = source["username"] || source["user"] || ENV["PGUSER"] || Etc.getpwuid&.name
        fields = {"dbname" => database, "host" => source["host"], "port" => source["port"], "user" => user}.compact.transform_values(&:to_s)
        Datastores::Postgres.url_of(fields).sub(/(?<=[?&])user=/, "username=")
      end
    end
  end
end
