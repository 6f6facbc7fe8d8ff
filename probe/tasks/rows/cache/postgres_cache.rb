# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # Keeps the rows that a growth has added to a PostgreSQL database, as COPY writes them. They stand in for the
    # insertions alone: the plans are made, and all keys and checks enforced, as in any growth.
    class PostgresCache
      # So that every value reads back as it was, and the rows come in the order in which they lie.
      PLAIN = [
        "extra_float_digits = 3", "DateStyle = ISO", "IntervalStyle = postgres", "TimeZone = UTC",
        "synchronize_seqscans = off", "max_parallel_workers_per_gather = 0"
      ].freeze
      SETTINGS = "SELECT version(), current_setting('client_encoding'), current_setting('lc_monetary'), " \
        "datcollate, datctype, encoding FROM pg_database WHERE datname = current_database()"

      def initialize(database, growth, shelf)
        @database = database
        @growth = growth
        @shelf = shelf
        @fresh = FreshValues.new(database, growth.tables)
        @fields = {}
      end

      # Gives the fields of the controller's GrowthReport.
      def call
        @growth.call(self).merge(@fields)
      end

      # Gives the tables their added rows, from the cache or else by the block. `outline` is all that their plans say.
      def insert(tables, outline)
        present = plainly { @fresh.read(tables) }
        entry = plainly { Entry.new(@shelf) { |sum| add_database(sum << outline.inspect, tables) } }
        @fields = entry.read { |earlier, rest| restore(tables, Drift.new(earlier, present), rest) }
        return if @fields

        @fields = {}
        first = next_transaction
        yield
        added = "((xmin::text::bigint - #{first}) & #{2**32 - 1}) < #{next_transaction - first}"
        @fields = entry.write(present, bytes_of(tables)) { |file| plainly { dump(tables, added, file) } }
      end

      private

      def plainly
        @database.transaction(true) do
          PLAIN.each { |setting| @database.run("SET LOCAL #{setting}") }
          yield
        end
      end

      def next_transaction
        @database.value("SELECT txid_current()").to_i
      end

      # No other table has a bearing on the added rows.
      def add_database(sum, tables)
        sum << @database.rows(SETTINGS).inspect
        (tables | tables.flat_map(&:links).flat_map(&:targets).map(&:parent)).each do |table|
          sum << table.outline.inspect
          all = "SELECT #{@fresh.steady_in(table).join(", ")} FROM #{table.sql} ORDER BY #{@database.row_order(table)}"
          @database.copy_out(all) { |piece| sum << piece }
        end
      end

      # Roughly.
      def bytes_of(tables)
        sizes = tables.map do |table|
          mean = @database.value("SELECT AVG(OCTET_LENGTH(ROW(s.*)::text)) FROM (TABLE #{table.sql} LIMIT 1000) s")
          mean.to_f * (@database.count(table.sql) - table.count)
        end
        sizes.reduce(:+)
      end

      def names_in(table)
        table.columns.map { |column| @database.quote(column.name) }.join(", ")
      end

      # A nil ends each table's pieces.
      def dump(tables, added, file)
        tables.each do |table|
          @database.copy_out("SELECT #{names_in(table)} FROM #{table.sql} WHERE #{added}") do |piece|
            Marshal.dump(piece, file)
          end
          Marshal.dump(nil, file)
        end
      end

      # False if the database refuses them, as when an added row has one of today's tokens.
      def restore(tables, drift, file)
        drift.bearable? && plainly { tables.each { |table| restore_table(table, drift, file) } }
      rescue Refused
        false
      end

      def restore_table(table, drift, file)
        stored = @database.scratch("SELECT #{names_in(table)} FROM #{table.sql} LIMIT 0")
        @database.copy_in(stored) { Marshal.load(file) }
        changed = drift.values(@database, table, "s")
        values = table.columns.map { |column| changed.fetch(column) { "s.#{@database.quote(column.name)}" } }
        rows = "SELECT #{values.join(", ")} FROM #{stored} s"
        @database.run("INSERT INTO #{table.sql} (#{names_in(table)}) OVERRIDING SYSTEM VALUE #{rows}")
      end
    end
  end
end
