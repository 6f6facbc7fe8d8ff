# frozen_string_literal: true

module RailgaugeProbe
  # Writes one of the janitor's own databases to a file, and reads it back. The same contents give the same file.
  class PostgresArchive
    # Each dump has a new random word on these lines.
    RESTRICTION = /^\\(?:un)?restrict \w+\n/n
    # The counters of a new database start at zero.
    WEAR = "SELECT sum(n_tup_ins + n_tup_upd + n_tup_del + vacuum_count + analyze_count) > 0 " \
      "OR current_setting('track_counts') = 'off' FROM pg_stat_all_tables JOIN pg_class ON oid = relid " \
      "WHERE NOT relisshared"

    def initialize(server)
      @server = server
      @clients = PostgresClients.find(server)
    end

    # Gives whether it is worn, or nil if it cannot be written.
    def export(name, file)
      return unless @clients

      @server.vacate(name)
      worn = @server.within(name) { |connection| connection.exec(WEAR).getvalue(0, 0) } == "t"
      options = PostgresDump::DUMPING + (@server.superuser? ? [] : PostgresDump::AS_OWN)
      return unless @clients.run("pg_dump", [*options, "--file=#{file}"], name)

      File.binwrite(file, heading(name) + File.binread(file).gsub(RESTRICTION, ""))
      worn
    end

    # The template has what a dump lacks: the locale, and the settings of the database.
    def import(name, template, file)
      return false unless @clients && File.open(file, "rb", &:gets) == heading(template)

      PostgresDump.new(@server, template, nil).create_alike(name)
      PostgresSettings.new(@server, template).apply_to(name)
      options = [*PostgresDump::RESTORING, "--single-transaction", "--file=#{file}", "--dbname=#{name}"]
      @clients.run("psql", options, name)
    end

    private

    def heading(name)
      facts = @server.rows(PostgresDump::LOCALE, name) + @server.rows(PostgresSettings::ALL, name).map(&:inspect).sort
      "-- #{facts.inspect}\n".b
    end
  end
end
