# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Workflows
      # The database server of a workflow's job. It lives for that job and listens on loopback, so it has no password.
      class Database < Value
        NAME = "app" #: String
        # The schemes of URLs, by the gems of an app that names its database in no URL.
        DRIVERS = {"pg" => "postgresql", "mysql2" => "mysql2", "trilogy" => "trilogy"}.freeze #: Hash[String, String]
        # Where an app says which server it runs on.
        SERVER_FILES = %w[
          config/deploy.yml *compose*.{yml,yaml} .devcontainer/*compose*.{yml,yaml} .github/workflows/*.{yml,yaml}
        ].freeze #: Array[String]
        IMAGE = %r{^\s*(?:-\s+)?image:\s*["']?([\w/.-]+:[\w.-]+)} #: Regexp
        # The first whose extension the schema names.
        POSTGRES_IMAGES = {
          /extension\b.*\bpostgis\b/i => "postgis/postgis:17-3.5",
          /extension\b.*\bvector\b/i => "pgvector/pgvector:pg17",
          // => "postgres:17"
        }.freeze #: Hash[Regexp, String]
        MYSQL_IMAGE = "mysql:8.4" #: String
        # The version in an image's tag.
        MAJOR = /(?<=pg)\d+|(?<=:)\d+(?!.*pg)/ #: Regexp
        # The newest PostgreSQL that the runner's own packages have.
        PACKAGED_POSTGRES = 16 #: Integer
        POSTGRES_SOURCE = "sudo /usr/share/postgresql-common/pgdg/apt.postgresql.org.sh -y" #: String

        defaults client: nil, client_source: nil

        attr_reader :image #: String
        attr_reader :variables #: Hash[String, String]
        attr_reader :port #: Integer
        attr_reader :health_check #: String
        attr_reader :url #: String
        # The package of client programs as new as the server, and the command that makes it known.
        attr_reader :client #: String?
        attr_reader :client_source #: String?

        # Nil if the app needs none.
        #: (Project) -> Database?
        def self.for(project)
          urls = [*project.database_urls.values, ENV["DATABASE_URL"]].compact
          schemes = urls.map { |url| url.partition(":").first }
          schemes = DRIVERS.slice(*project.gems).values if schemes.empty? && !project.gems.include?("sqlite3")
          schemes.each do |scheme|
            return postgres(project, scheme) if Datastores::PostgresUrl.match?("#{scheme}://")
            return mysql(project, scheme) if Datastores::MysqlUrl.match?("#{scheme}://")
          end
          nil
        end

        #: (Project, String) -> Database
        def self.postgres(project, scheme)
          schema = project.read("db/*{schema.rb,structure.sql}")
          usual = POSTGRES_IMAGES.select { |sign, _image| schema.match?(sign) }.values.fetch(0)
          image = own_image(project, [usual.partition(":").first]) || usual
          major = image[MAJOR].to_i
          port = Datastores::PostgresUrl::USUAL_PORT
          packaged = major <= PACKAGED_POSTGRES
          new(
            image:, port:, variables: {"POSTGRES_HOST_AUTH_METHOD" => "trust", "POSTGRES_DB" => NAME},
            health_check: "pg_isready -h 127.0.0.1", url: "#{scheme}://postgres@127.0.0.1:#{port}/#{NAME}",
            client: "postgresql-client#{"-#{major}" unless packaged}", client_source: (POSTGRES_SOURCE unless packaged)
          )
        end

        # The runner has MySQL's client programs.
        #: (Project, String) -> Database
        def self.mysql(project, scheme)
          image = own_image(project, %w[mysql mariadb]) || MYSQL_IMAGE
          port = Datastores::MysqlUrl::USUAL_PORT
          new(
            image:, port:, variables: {"MYSQL_ALLOW_EMPTY_PASSWORD" => "yes", "MYSQL_DATABASE" => NAME},
            health_check: "#{image.start_with?("mariadb") ? "mariadb-admin" : "mysqladmin"} ping -h 127.0.0.1",
            url: "#{scheme}://root@127.0.0.1:#{port}/#{NAME}"
          )
        end

        # One of these that the app's files name with a version. An earlier workflow of ours is no such file.
        #: (Project, Array[String]) -> String?
        def self.own_image(project, names)
          files = project.ways_up.product(SERVER_FILES).flat_map { |parts| project.files(parts.join) }
          others = files.reject { |path| path.end_with?(Workflow::PATH) }
          texts = others.map { |path| AppText.read(project.full_path(path)) }
          images = texts.join("\n").scan(IMAGE).flatten.compact
          images.find { |image| names.include?(image.partition(":").first) && image.match?(MAJOR) }
        end

        private_class_method :postgres, :mysql, :own_image
      end
    end
  end
end
