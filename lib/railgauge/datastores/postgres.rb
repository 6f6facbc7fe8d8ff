# frozen_string_literal: true

require "securerandom"
require "uri"

module Railgauge
  module Datastores
    # Makes throwaway databases on the PostgreSQL server that a DATABASE_URL names. It never writes to that database.
    class Postgres
      URL = %r{\A(?<server>postg(?:res|resql|is)://(?:[^/]*@)?(?<host>[^/?]*))(?:/(?<database>[^?]*))?(?<query>\?.*)?\z} #: Regexp
      CONNECTION_OPTION = /\A(host|hostaddr|port|user|password|passfile|service|ssl\w+|gssencmode)=/ #: Regexp
      LOCAL = %r{\A(|localhost|127\.[\d.]+|\[?::1\]?|/.*)\z} #: Regexp

      # @rbs @parts: Hash[String, String?]
      # @rbs @prefix: String
      # @rbs @names: Integer
      # @rbs @requests: IO
      # @rbs @replies: IO
      # @rbs @janitor: Integer?

      #: (String?) -> bool
      def self.url?(url) = URL.match?(url.to_s)

      # From the keywords of libpq.
      #: (Hash[String, String]) -> String
      def self.url_of(fields)
        escape = ->(text) { URI.encode_www_form_component(text).gsub("+", "%20") }
        query = fields.slice("host", "hostaddr", "port", "user", "password", "sslmode").map { |name, value| "#{name}=#{escape.call(value)}" }
        "postgresql:///#{escape.call(fields["dbname"].to_s)}#{"?#{query.join("&")}" unless query.empty?}"
      end

      #: (String) -> void
      def initialize(url)
        @parts = URL.match(url)&.named_captures || {}
        @names = 0
        @prefix = "railgauge_#{SecureRandom.hex(6)}"
      end

      #: (Hash[String, String]) -> bool
      def local?(env)
        named = URI.decode_www_form(@parts["query"].to_s.delete_prefix("?")).to_h.values_at("host", "hostaddr").compact
        named << URI.decode_www_form_component(@parts["host"].to_s.sub(/:\d*\z/, ""))
        named.concat(env.values_at("PGHOST", "PGHOSTADDR").compact) if named.all?(&:empty?)
        named.all? { |host| host.match?(LOCAL) }
      end

      #: () -> String
      def database = URI.decode_www_form_component(@parts["database"].to_s)

      #: () -> Integer
      def port = (@parts["query"].to_s[/[?&]port=(\d+)/, 1] || @parts["host"].to_s[/:(\d+)\z/, 1] || ENV["PGPORT"] || 5432).to_i

      #: () -> String
      def new_name = format("%s_%03d", @prefix, @names += 1)

      #: (String) -> String
      def url_of(name) = "#{@parts["server"]}/#{name}#{@parts["query"]}"

      # The janitor is in no watchdog's care: it must outlive a killed Railgauge to drop what it made.
      #: (System::Command, String) -> void
      def start(ruby, log)
        input, @requests = IO.pipe
        @replies, output = IO.pipe
        env = ruby.env.merge("DATABASE_URL" => maintenance_url)
        @janitor = ruby.with(argv: [*ruby.argv, File.join(ROOT, "probe/postgres_janitor.rb")], env:).spawn(in: input, out: output, err: [log, "a"], pgroup: true)
        [input, output].each(&:close)
      end

      # Replaces a database of the same name that was made here. A missing `optional` template gives an empty one.
      #: (String, template: String?, ?optional: bool) -> void
      def create(name, template:, optional: false)
        @requests.puts([name, template, ("optional" if optional)].compact.join("\t"))
        reply = @replies.gets(chomp: true) || "the pg gem did not load"
        return if reply == "ok"

        raise MeasureError.new(
          "could not make a copy of the PostgreSQL database: #{reply}",
          hint: "the server must be running, the role needs CREATEDB, and nothing else, such as a server or console, may be connected to the database"
        )
      end

      #: () -> void
      def close
        janitor = @janitor
        return unless janitor

        @janitor = nil
        @requests.close
        Process.wait(janitor)
        @replies.close
      end

      private

      # libpq refuses what only Rails knows, such as `pool=5`.
      #: () -> String
      def maintenance_url
        options = @parts["query"].to_s.delete_prefix("?").split("&").map { |option| option.sub(/\Ausername=/, "user=") }.grep(CONNECTION_OPTION)
        "#{@parts["server"].to_s.sub(/\Apostgis/, "postgres")}/postgres?#{options.join("&")}".chomp("?")
      end
    end
  end
end
