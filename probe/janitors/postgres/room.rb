# frozen_string_literal: true

module RailgaugeProbe
  # Proves that the server's disk has room to restore a dump. A restore goes through the log, and a server that cannot
  # write its log shuts down. A temporary table passes the log by, so it merely fails, and is gone at once.
  class PostgresRoom
    # The data, its log up to the server's limit, and two spare files of that.
    NEEDED = "SELECT (size + least(size, pg_size_bytes(current_setting('max_wal_size'))) + " \
      "2 * pg_size_bytes(current_setting('wal_segment_size'))) FROM pg_database_size($1::name) size"
    # Each row takes a page.
    FILLING = "CREATE TEMPORARY TABLE ballast WITH (fillfactor = 10) ON COMMIT DROP AS " \
      "SELECT repeat('x', 500), generate_series(1, %d / current_setting('block_size')::int)"
    MEGABYTE = 2**20

    def initialize(server, original)
      @server = server
      @original = original
    end

    def prove_in(database)
      bytes = @server.value(NEEDED, @original).to_i
      @server.within(database) { |connection| connection.exec(format(FILLING, bytes)) }
    rescue PG::DiskFull
      raise Janitor.disk_full("a first copy of #{@original} and its log need #{bytes / MEGABYTE} MB")
    end
  end
end
