# frozen_string_literal: true

require "uri"

module Railgauge
  module Datastores
    # The address of a PostgreSQL database, as Rails and libpq write it. Ruby's URI refuses some of their forms.
    class PostgresUrl
      FORM = %r{
        \A(?<scheme>postg(?:res|resql|is)://)(?<login>[^/]*@)?(?<authority>[^/?]*)
        (?:/(?<database>[^?]*))?
        (?:\?(?<query>.*))?\z
      }x #: Regexp
      KEYWORDS = %w[
        host hostaddr port user password passfile sslmode sslcert sslkey sslrootcert
      ].freeze #: Array[String]
      LIBPQ_OPTION = /\A(host|hostaddr|port|user|password|passfile|service|ssl\w+|gssencmode)=/ #: Regexp
      # Both Rails and libpq let these overrule the rest of the URL.
      DATABASE_OPTION = /\A(dbname|database)=/ #: Regexp
      SERVER_OPTION = /\A(host|hostaddr|port)=/ #: Regexp
      USUAL_PORT = 5432 #: Integer

      # @rbs @scheme: String
      # @rbs @login: String
      # @rbs @authority: String
      # @rbs @path: String
      # @rbs @options: Array[String]

      #: (String?) -> bool
      def self.match?(url) = FORM.match?(url.to_s)

      # From the keywords of libpq.
      #: (Hash[String, String]) -> String
      def self.from_keywords(keywords)
        options = keywords.slice(*KEYWORDS).map { |name, value| "#{name}=#{escape(value)}" }
        query = "?#{options.join("&")}" unless options.empty?
        "postgresql:///#{escape(keywords["dbname"].to_s)}#{query}"
      end

      #: (String) -> String
      def self.escape(text) = URI.encode_www_form_component(text).gsub("+", "%20")

      # A plus sign is itself here, and so is a percent sign that starts no code.
      #: (String) -> String
      def self.unescape(text) = URI.decode_www_form_component(text.gsub(/%(?!\h\h)/, "%25").gsub("+", "%2B"))

      #: (String) -> void
      def initialize(url)
        @scheme = url[FORM, "scheme"].to_s
        @login = url[FORM, "login"].to_s
        @authority = url[FORM, "authority"].to_s
        naming, @options = url[FORM, "query"].to_s.split("&").partition { |option| option.match?(DATABASE_OPTION) }
        @path = naming.last&.sub(DATABASE_OPTION, "") || url[FORM, "database"].to_s
      end

      #: () -> String
      def database = PostgresUrl.unescape(@path)

      # Empty if it names none. A socket's is its folder.
      #: () -> String
      def host = option("host") || PostgresUrl.unescape(@authority.sub(/:\d*\z/, "")).delete("[]")

      #: () -> Integer
      def port = named_port&.to_i || USUAL_PORT

      #: () -> bool
      def names_port? = !named_port.nil?

      # The same database, with its server spelt out.
      #: (host: String, port: Integer) -> PostgresUrl
      def at(host:, port:)
        others = @options.grep_v(SERVER_OPTION)
        name = host.include?(":") ? "[#{host}]" : host
        return PostgresUrl.new(spell("#{name}:#{port}", @path, others)) unless host.start_with?("/")

        PostgresUrl.new(spell("", @path, [*others, "host=#{PostgresUrl.escape(host)}", "port=#{port}"]))
      end

      # The address of another database on the same server.
      #: (String) -> String
      def url_of(name) = spell(@authority, name, @options)

      # libpq refuses what only Rails knows, such as `pool=5`.
      #: () -> String
      def for_libpq
        options = @options.map { |option| option.sub(/\Ausername=/, "user=") }
        spell(@authority, @path, options.grep(LIBPQ_OPTION)).sub(/\Apostgis/, "postgres")
      end

      #: () -> String
      def to_s = url_of(@path)

      private

      #: (String, String, Array[String]) -> String
      def spell(authority, path, options) = "#{@scheme}#{@login}#{authority}/#{path}?#{options.join("&")}".chomp("?")

      #: () -> String?
      def named_port = option("port") || @authority[/:(\d+)\z/, 1]

      #: (String) -> String?
      def option(name)
        written = @options.reverse.find { |option| option.start_with?("#{name}=") }
        PostgresUrl.unescape(written.delete_prefix("#{name}=")) if written
      end
    end
  end
end
