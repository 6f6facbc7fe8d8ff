# frozen_string_literal: true

module Railgauge
  module Datastores
    # The address of a MySQL or MariaDB database, as Rails and Sequel write it.
    class MysqlUrl
      FORM = %r{
        \A(?<scheme>mysql2?|trilogy)://(?:(?<username>[^:/]*)(?::(?<password>[^/]*))?@)?
        (?<host>\[[^\]]*\]|[^:/?]*)(?::(?<port>\d*))?
        (?:/(?<database>[^?]*))?
        (?:\?(?<query>.*))?\z
      }x #: Regexp
      PARTS = %w[username password host port database].freeze #: Array[String]
      # The drivers and Sequel take these too.
      SYNONYMS = {
        "user" => "username", "pass" => "password", "hostname" => "host", "sock" => "socket", "dbname" => "database",
        "db" => "database"
      }.freeze #: Hash[String, String]
      USUAL_PORT = 3306 #: Integer

      # "mysql2", "trilogy" or "mysql".
      attr_reader :scheme #: String
      # Its parts and options by Rails' names for them, such as "username" and "socket". None is empty.
      attr_reader :keywords #: Hash[String, String]

      #: (String?) -> bool
      def self.match?(url) = FORM.match?(url.to_s)

      # From the keys of an entry in database.yml.
      #: (Hash[String, String], ?scheme: String) -> String
      def self.from_keywords(keywords, scheme: "mysql2")
        written = keywords.reject { |_name, value| value.empty? }.transform_values { |text| PostgresUrl.escape(text) }
        username, password, host, port, database = written.values_at(*PARTS)
        login = "#{username}#{":#{password}" if password}@" if username || password
        host = "[#{keywords["host"]}]" if keywords["host"]&.include?(":")
        query = written.except(*PARTS).map { |name, value| "#{name}=#{value}" }.join("&")
        "#{scheme}://#{login}#{host || "localhost"}#{":#{port}" if port}/#{database}?#{query}".chomp("?")
      end

      #: (String) -> void
      def initialize(url)
        @scheme = url[FORM, "scheme"].to_s
        parts = PARTS.to_h { |part| [part, url[FORM, part].to_s] }
        parts["host"] = parts.fetch("host").delete("[]")
        options = url[FORM, "query"].to_s.split("&").to_h do |option|
          name, _equals, value = option.partition("=")
          [SYNONYMS.fetch(name, name), value]
        end
        written = parts.merge(options).reject { |_name, value| value.empty? }
        @keywords = written.transform_values { |value| PostgresUrl.unescape(value) }
      end

      #: () -> String
      def database = keywords.fetch("database", "")

      # A socket's is its path. The drivers take a socket only in place of localhost.
      #: () -> String
      def host
        named = keywords.fetch("host", "localhost")
        (named == "localhost") ? keywords.fetch("socket", named) : named
      end

      #: () -> Integer
      def port = keywords["port"]&.to_i || USUAL_PORT

      # The same database, with its server spelt out. The host may be a socket's path.
      #: (host: String, port: Integer) -> MysqlUrl
      def at(host:, port:)
        server = host.start_with?("/") ? {"host" => "localhost", "socket" => host} : {"host" => host, "socket" => ""}
        MysqlUrl.new(spell(server.merge("port" => port.to_s)))
      end

      # The address of another database on the same server.
      #: (String) -> String
      def url_of(name) = spell({"database" => name})

      #: () -> String
      def to_s = url_of(database)

      private

      #: (Hash[String, String]) -> String
      def spell(changes) = MysqlUrl.from_keywords(keywords.merge(changes), scheme:)
    end
  end
end
