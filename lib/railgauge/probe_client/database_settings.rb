# frozen_string_literal: true

require "uri"

module Railgauge
  module ProbeClient
    # One database's entry in a Rails app's config/database.yml, with its URL taken apart.
    class DatabaseSettings < Reading
      URL = %r{
        \A(?<adapter>[\w+-]+):
        (?://(?:(?<username>[^:/]*)(?::(?<password>[^/]*))?@)?(?<host>\[[^\]]*\]|[^:/?]*)(?::(?<port>\d*))?/?)?
        (?<database>[^?]*)(?:\?(?<query>.*))?\z
      }x #: Regexp
      # The drivers take these too.
      SYNONYMS = {"user" => "username", "dbname" => "database"}.freeze #: Hash[String, String]
      TLS_KEY = /\A(ssl|tls)(?!.*pass)/ #: Regexp

      defaults adapter: nil, database: nil, host: nil, port: nil, socket: nil, username: nil, password: nil
      defaults tls: {}, replica: false

      attr_reader :adapter #: String?
      # Its name, or for SQLite its file.
      attr_reader :database #: String?
      attr_reader :host #: String?
      attr_reader :port #: String?
      attr_reader :socket #: String?
      attr_reader :username #: String?
      attr_reader :password #: String?
      # Such as "sslmode".
      attr_reader :tls #: Hash[String, String]
      attr_reader :replica #: bool

      #: (String) -> DatabaseSettings
      def self.from_url(url) = from_stored({"url" => url})

      # YAML makes a number of a port, and of a password that looks like one. As in Rails, the URL wins.
      # @rbs override
      def self.stored_fields(object)
        written = filled(object.transform_values(&:to_s))
        keys = written.merge(filled(keys_in(written["url"].to_s)))
        super(keys).merge(tls: keys.select { |key, _value| key.match?(TLS_KEY) }, replica: keys["replica"] == "true")
      end

      #: (Hash[String, String]) -> Hash[String, String]
      def self.filled(keys)
        keys.reject { |_key, value| value.empty? }.transform_keys { |key| SYNONYMS.fetch(key, key) }
      end

      #: (String) -> Hash[String, String]
      def self.keys_in(url)
        parts = %w[adapter username password port database].to_h { |part| [part, url[URL, part].to_s] }
        options = url[URL, "query"].to_s.split("&").to_h { |option| [option[/[^=]*/].to_s, option.partition("=").last] }
        keys = parts.merge({"host" => url[URL, "host"].to_s.delete("[]")}, filled(options))
        keys.transform_values { |value| URI::RFC2396_Parser.new.unescape(value) }
      end

      private_class_method :filled, :keys_in
    end
  end
end
