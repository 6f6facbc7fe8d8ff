# frozen_string_literal: true

require "shellwords"

module RailgaugeProbe
  # The server's own pg_dump and psql, which a superuser may have it run. A server in a container always has them, and
  # the machine or container of the app often has none that is new enough.
  class PostgresServerClients
    FAILED = "railgauge: failed"
    # As one column, whatever a line holds.
    AS_LINES = "(FORMAT csv, DELIMITER E'\\x01', QUOTE E'\\x02')"
    NOT_STARTED = /not found|No such file|connection to server|could not connect/

    def initialize(server)
      @server = server
    end

    # Gives what they have printed if either fails.
    def pipe(original, dumping, copy, restoring)
      dump = command("pg_dump", dumping, original)
      restore = command("psql", [*restoring, "--dbname=#{copy}"], copy)
      script = "exec 2>&1; unset PGSERVICE; #{dump} | #{restore}"
      @server.run("CREATE TEMPORARY TABLE printed (line text)")
      @server.run("COPY printed FROM PROGRAM #{@server.literal(script)} #{AS_LINES}")
      lines = @server.rows("SELECT line FROM printed").flatten
      lines.join("\n") if lines.include?(FAILED)
    end

    # They end when the server cancels the statement.
    def stop
    end

    def failed_to_start?(failure)
      failure =~ NOT_STARTED
    end

    def notes
      ["The server's own pg_dump has copied it, since this machine has none that is new enough"]
    end

    private

    def command(program, options, database)
      folder = @server.value("SELECT setting FROM pg_config WHERE name = 'BINDIR'")
      variables = {
        "PGHOST" => @server.value("SHOW unix_socket_directories").split(",").first, "PGDATABASE" => database,
        "PGPORT" => @server.value("SHOW port"), "PGUSER" => @server.value("SELECT current_user"), "LC_ALL" => "C"
      }
      words = ["env", *variables.map { |name, value| "#{name}=#{value}" }, File.join(folder, program), *options]
      "{ #{Shellwords.join(words)} || echo #{FAILED} >&2; }"
    end
  end
end
