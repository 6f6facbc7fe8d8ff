# frozen_string_literal: true

module RailgaugeProbe
  module Audit
    # Asks a database which tables a query reads from end to end. No query is run for that.
    module Plans
      # What the database is called, what asks it, and the tables that a row of its answer has scanned.
      Dialect = Struct.new(:name, :prefix, :scanned)
      SQLITE_SCAN = /\ASCAN (?:TABLE )?(\S+)|\ASEARCH (?:TABLE )?(\S+).* USING AUTOMATIC/
      # Walking an index for its order alone is as bad, if that has to filter the rows.
      POSTGRES_SCAN = /Seq Scan on "?(\w+)|Index Scan (?:Backward )?using \S+ on "?(\w+).*\n *Filter:/
      DIALECTS = {
        /sqlite/i => Dialect.new("sqlite", "EXPLAIN QUERY PLAN", lambda do |rows|
          rows.flat_map { |row| row["detail"].scan(SQLITE_SCAN) }
        end),
        /postg/i => Dialect.new("postgresql", "EXPLAIN", lambda do |rows|
          rows.flat_map(&:values).join("\n").scan(POSTGRES_SCAN)
        end),
        /mysql|trilogy/i => Dialect.new("mysql", "EXPLAIN", lambda do |rows|
          rows.select { |row| %w[ALL index].include?(row["type"]) }.map { |row| row["table"] }
        end)
      }.freeze
      TABLES = {}

      class << self
        # A query that cannot be planned any more, such as one of a temporary table, has none.
        def scans_in(sample)
          sample.pool.with_connection do |connection|
            _adapter, dialect = DIALECTS.find { |adapter, _dialect| adapter =~ connection.adapter_name }
            names = dialect ? dialect.scanned.call(plan_of(sample, connection, dialect)).flatten.uniq : []
            (names & connection.tables).map do |name|
              TABLES[[sample.pool, name]] ||= describe(name, connection).merge(database: dialect.name)
            end
          end
        rescue ::ActiveRecord::ActiveRecordError
          []
        end

        private

        # MySQL 9 answers with a tree unless it is told otherwise.
        def plan_of(sample, connection, dialect)
          format = "FORMAT=TRADITIONAL" if dialect.name == "mysql"
          connection.exec_query("#{dialect.prefix} #{format} #{sample.sql}", "SCHEMA", sample.binds).to_a
        end

        def describe(name, connection)
          whole_indexes = connection.indexes(name).reject(&:where).map(&:columns).grep(Array)
          {
            table: name,
            rows: connection.select_value("SELECT COUNT(*) FROM #{connection.quote_table_name(name)}", "SCHEMA").to_i,
            columns: connection.columns(name).map { |column| [column.name, column.type.to_s] }.to_h,
            indexes: [Array(connection.primary_key(name)), *whole_indexes],
            migrations: migrations_of(connection.pool)
          }
        end

        def migrations_of(pool)
          configured = pool.db_config.migrations_paths if pool.respond_to?(:db_config)
          Array(configured || "db/migrate").first.to_s.sub(Sites::ROOT, "")
        end
      end
    end
  end
end
