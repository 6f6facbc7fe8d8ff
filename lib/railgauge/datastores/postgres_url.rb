# frozen_string_literal: true

require "uri"

module Railgauge
  module Datastores
    # The address of a PostgreSQL database, as Rails and libpq write it. Ruby's URI refuses some of their forms.
    class PostgresUrl
      FORM = %r{
        \A(?<server>postg(?:res|resql|is)://(?:[^/]*@)?(?<authority>[^/?]*))
        (?:/(?<database>[^?]*))?
        (?<query>\?.*)?\z
      }x #: Regexp
      KEYWORDS = %w[host hostaddr port user password sslmode].freeze #: Array[String]
      LIBPQ_OPTION = /\A(host|hostaddr|port|user|password|passfile|service|ssl\w+|gssencmode)=/ #: Regexp
      LOCAL_HOST = %r{\A(|localhost|127\.[\d.]+|\[?::1\]?|/.*)\z} #: Regexp
      USUAL_PORT = 5432 #: Integer

      # @rbs @server: String
      # @rbs @authority: String
      # @rbs @path: String
      # @rbs @query: String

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
      private_class_method :escape

      #: (String) -> void
      def initialize(url)
        @server = url[FORM, "server"].to_s
        @authority = url[FORM, "authority"].to_s
        @path = url[FORM, "database"].to_s
        @query = url[FORM, "query"].to_s
      end

      #: () -> String
      def database = URI.decode_www_form_component(@path)

      # libpq turns to its variables where the URL names no host.
      #: (Hash[String, String]) -> bool
      def local?(env)
        hosts = named_hosts
        hosts += env.values_at("PGHOST", "PGHOSTADDR").compact if hosts.all?(&:empty?)
        hosts.all? { |host| host.match?(LOCAL_HOST) }
      end

      #: () -> Integer
      def port
        named = @query[/[?&]port=(\d+)/, 1] || @authority[/:(\d+)\z/, 1] || ENV["PGPORT"]
        named ? named.to_i : USUAL_PORT
      end

      # The address of another database on the same server.
      #: (String) -> String
      def url_of(name) = "#{@server}/#{name}#{@query}"

      # The address from which databases are made and dropped. libpq refuses what only Rails knows, such as `pool=5`.
      #: () -> String
      def maintenance
        options = @query.delete_prefix("?").split("&").map { |option| option.sub(/\Ausername=/, "user=") }
        server = @server.sub(/\Apostgis/, "postgres")
        "#{server}/postgres?#{options.grep(LIBPQ_OPTION).join("&")}".chomp("?")
      end

      private

      #: () -> Array[String]
      def named_hosts
        options = URI.decode_www_form(@query.delete_prefix("?")).to_h
        in_authority = URI.decode_www_form_component(@authority.sub(/:\d*\z/, ""))
        [*options.values_at("host", "hostaddr").compact, in_authority]
      end
    end
  end
end
