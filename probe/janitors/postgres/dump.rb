# frozen_string_literal: true

require_relative "clients"
require_relative "room"

module RailgaugeProbe
  # Copies a database that is in use, or is another role's: pg_dump reads one snapshot of it, and psql writes that.
  class PostgresDump
    LOCK_SECONDS = 10
    DUMPING = %W[--no-password --no-publications --no-subscriptions --lock-wait-timeout=#{LOCK_SECONDS * 1000}].freeze
    # An ordinary role can give nothing to another, so it owns all of the copy.
    AS_OWN = %w[--no-owner --no-privileges --no-comments --no-tablespaces --no-security-labels].freeze
    RESTORING = %w[
      --no-password --no-psqlrc --quiet --output=/dev/null --set=ON_ERROR_STOP=1 --set=VERBOSITY=verbose
    ].freeze
    # The column that holds the locale has had two names.
    LOCALE = "SELECT pg_encoding_to_char(encoding), datcollate, datctype, " \
      "CASE to_jsonb(d)->>'datlocprovider' WHEN 'i' THEN 'icu' WHEN 'b' THEN 'builtin' END, " \
      "coalesce(to_jsonb(d)->>'datlocale', to_jsonb(d)->>'daticulocale') FROM pg_database d WHERE datname = $1"
    # By their SQLSTATE, where psql shows it.
    DISK_FULL = /\b53100:|No space left on device/
    DENIED = /\b42501:|permission denied for/
    UNDEFINED = /\b42\w{3}:/

    def initialize(server, original, rights)
      @server = server
      @original = original
      @rights = rights
    end

    # Gives notes for the user.
    def restore_as(name)
      @clients = PostgresClients.find(@server) || refuse_clients
      create_alike(name)
      PostgresRoom.new(@server, @original).prove_in(name)
      failure = @clients.pipe(@original, @server.superuser? ? DUMPING : DUMPING + AS_OWN, name, RESTORING)
      raise Janitor.disk_full(cause_in(failure)) if failure =~ DISK_FULL

      left_out = extensions_of(@original) - extensions_of(name)
      refuse(failure, left_out) if failure
      analyze(name)
      left_out.map { |extension| "The copy lacks #{extension}, which only a superuser may install" }
    end

    def stop
      @clients.stop if @clients
    end

    def create_alike(name)
      encoding, collation, classes, provider, locale = @server.rows(LOCALE, @original).first
      options = {"ENCODING" => encoding, "LC_COLLATE" => collation, "LC_CTYPE" => classes}
      options = options.merge("LOCALE_PROVIDER" => provider, "#{provider.upcase}_LOCALE" => locale) if provider
      written = options.map { |option, value| "#{option} #{@server.literal(value)}" }.join(" ")
      @server.run("CREATE DATABASE #{@server.quote(name)} TEMPLATE template0 #{written}")
    end

    private

    def extensions_of(database)
      @server.within(database) { |connection| connection.exec("SELECT extname FROM pg_extension").column_values(0) }
    end

    # A dump has neither the planner's statistics, nor the map that lets an index answer alone.
    def analyze(name)
      @server.vacate(name)
      @server.within(name) { |connection| connection.exec("VACUUM ANALYZE") }
    end

    def refuse(failure, left_out)
      cause = cause_in(failure)
      @rights.refuse_ordinary("install #{left_out.join(" or ")} (#{cause})") if left_out.any? && failure =~ UNDEFINED
      @rights.refuse_ordinary("copy all of #{@original} (#{cause})") if failure =~ DENIED
      raise cause unless failure.include?("LOCK TABLE")

      problem = "a session has kept #{failure[/LOCK TABLE (.*?) IN ACCESS/, 1]} locked for #{LOCK_SECONDS} s"
      raise Janitor::Hindered.new(problem, "let its migration or transaction end, and try again")
    end

    def cause_in(failure)
      failure[/(?:ERROR|FATAL|PANIC): +(?:\w{5}: )?(.*)/, 1] || failure.lines.first.to_s.chomp
    end

    def refuse_clients
      version = @server.major_version
      state = @rights.owner? ? "is in use" : "is another role's"
      problem = "#{@original} #{state}, and this machine has no pg_dump of version #{version} or later"
      installing = "install pg_dump and psql, as the package postgresql-client-#{version} does."
      raise Janitor::Refused.new(problem, [installing, @rights.way_to_clone].compact.join(" "))
    end
  end
end
