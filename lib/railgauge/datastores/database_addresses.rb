# frozen_string_literal: true

require "uri"

module Railgauge
  module Datastores
    # Where drivers find the server that a DATABASE_URL names, for any kind of database.
    class DatabaseAddresses
      # JDBC may put more words before the slashes, and options after a semicolon.
      FORM = %r{\A(?<scheme>[\w+:-]+):@?//(?:[^/]*@)?(?<hosts>[^/?;]*)[^?]*(?:\?(?<query>.*))?\z} #: Regexp
      HOST_AND_PORT = /\A(?<host>\[.*\]|[^:]*)(?::(?<port>\d+))?/ #: Regexp
      POSTGRES = /postg/ #: Regexp
      MYSQL = /mysql|trilogy|mariadb/ #: Regexp
      USUAL_PORTS = {
        POSTGRES => 5432, MYSQL => 3306, /mongo/ => 27_017, /sqlserver|mssql|tinytds/ => 1433, /oracle/ => 1521,
        /cockroach/ => 26_257, /redshift/ => 5439, /clickhouse/ => 8123
      }.freeze #: Hash[Regexp, Integer]
      POSTGRES_FOLDERS = %w[/var/run/postgresql /run/postgresql /tmp].freeze #: Array[String]
      MYSQL_SOCKETS = %w[/run/mysqld/mysqld.sock /var/lib/mysql/mysql.sock /tmp/mysql.sock].freeze #: Array[String]

      # @rbs @scheme: String
      # @rbs @hosts: String
      # @rbs @query: String
      # @rbs @env: Hash[String, String]

      # `env` has the variables that drivers turn to for what the URL leaves out.
      #: (String, env: Hash[String, String]) -> void
      def initialize(url, env:)
        @scheme = url[FORM, "scheme"].to_s
        @hosts = url[FORM, "hosts"].to_s
        @query = url[FORM, "query"].to_s
        @env = env
      end

      # Each is "host:port", or the path that a socket would have. A database in a file has none.
      #: () -> Array[String]
      def to_a
        return [] if @scheme.empty? || @scheme.include?("sqlite")

        socket = option("socket")
        socket ? [socket] : servers.flat_map { |server| addresses_of(server) }.uniq
      end

      private

      #: () -> Array[String]
      def servers
        listed = @hosts.empty? ? [""] : @hosts.split(",").map { |server| unescape(server) }
        named = option("hostaddr") || option("host")
        return listed unless named

        port = listed.first.to_s[HOST_AND_PORT, "port"]
        named.split(",").map { |host| [host.count(":").zero? ? host : "[#{host}]", port].compact.join(":") }
      end

      # Drivers and their command-line clients take "localhost", or no host, to mean either a port or a socket.
      #: (String) -> Array[String]
      def addresses_of(server)
        host = server[HOST_AND_PORT, "host"].to_s
        host = postgres_variable("PGHOST").to_s if host.empty?
        port = option("port") || server[HOST_AND_PORT, "port"] || postgres_variable("PGPORT") || usual_port
        return [] unless port
        return ["#{host}/.s.PGSQL.#{port}"] if host.start_with?("/")

        ["", "localhost"].include?(host) ? ["localhost:#{port}", *usual_sockets(port)] : ["#{host}:#{port}"]
      end

      # A MySQL on another port is not the one that has the usual socket.
      #: (String) -> Array[String]
      def usual_sockets(port)
        return POSTGRES_FOLDERS.map { |folder| "#{folder}/.s.PGSQL.#{port}" } if @scheme.match?(POSTGRES)
        return [] unless @scheme.match?(MYSQL) && port == usual_port

        @env.key?("MYSQL_UNIX_PORT") ? [@env.fetch("MYSQL_UNIX_PORT")] : MYSQL_SOCKETS
      end

      #: () -> String?
      def usual_port = USUAL_PORTS.find { |product, _port| @scheme.match?(product) }&.last&.to_s

      #: (String) -> String?
      def postgres_variable(name) = @scheme.match?(POSTGRES) ? @env[name] : nil

      #: (String) -> String?
      def option(name) = @query[/(?:\A|&)#{name}=([^&]+)/, 1]&.then { |value| unescape(value) }

      #: (String) -> String
      def unescape(text) = PostgresUrl.unescape(text)
    end
  end
end
