# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # Keeps a grown SQLite database whole, and takes it back if all that it depends on is the same.
    class SqliteCache
      SETTINGS = %w[compile_options encoding page_size journal_mode auto_vacuum user_version application_id].freeze
      # They quote tokens, and a growth takes them anew.
      STATISTICS = /\Asqlite_stat\d\z/

      def initialize(database, growth, shelf)
        @database = database
        @growth = growth
        @fresh = FreshValues.new(database, growth.tables)
        @present = @fresh.read(growth.tables)
        @entry = Entry.new(shelf) { |sum| add_database(sum) }
      end

      # Gives the fields of the controller's GrowthReport.
      def call
        restore || keep(@growth.call)
      end

      private

      def add_database(sum)
        schema = @database.rows("SELECT type, name, sql FROM sqlite_master ORDER BY rowid")
        settings = SETTINGS.map { |name| @database.rows("PRAGMA #{name}") }
        sum << [@database.value("SELECT sqlite_source_id()"), settings, schema].inspect
        stored = schema.select { |type, name, sql| type == "table" && sql !~ /\ACREATE VIRTUAL/i && name !~ STATISTICS }
        stored.each { |_type, name, sql| add_rows(sum, name, sql) }
      end

      # Marshal keeps the type and every bit of a value.
      def add_rows(sum, name, sql)
        table = @fresh.columns.keys.find { |each| each.name == name }
        rowid = "rowid" if sql !~ Sqlite::WITHOUT_ROWID
        columns = [*rowid, *(table ? @fresh.steady_in(table) : "*")].join(", ")
        all = "SELECT #{columns} FROM #{@database.quote(name)} NOT INDEXED #{"ORDER BY rowid" if rowid}"
        sum << Marshal.dump(name)
        @database.each_row(all) { |row| sum << Marshal.dump(row) }
      end

      def keep(report)
        return report unless @growth.repeatable? && report["after"].any? && @database.gather

        file = @database.file
        report.merge(@entry.write([report, @present], File.size(file)) { |entry| IO.copy_stream(file, entry) })
      end

      def restore
        report = nil
        used = @entry.read do |(stored, earlier), rest|
          report = stored
          drift = Drift.new(earlier, bearing_on(report))
          drift.bearable? && open_copy(rest) { |grown| freshen(grown, drift) && @database.become(grown) }
        end
        used && report.merge(used)
      end

      # The times of a table that has not grown are in no added row.
      def bearing_on(report)
        time, values = @present
        [time, values.select { |(table, _column, kind), _list| kind != :time || report["after"].key?(table) }]
      end

      def open_copy(source)
        file = File.join(ENV["TMPDIR"], "railgauge-rows")
        IO.copy_stream(source, file)
        connection = ::SQLite3::Database.new(file)
        yield Sqlite.new(connection).tap(&:begin_session)
      ensure
        connection.close if connection
        File.delete(file) if File.exist?(file)
      end

      # False if the database refuses that, as when an added row has one of today's tokens.
      def freshen(grown, drift)
        grown.run("ATTACH #{grown.literal(@database.file)} AS today")
        @fresh.columns.each do |table, columns|
          restoring = grown.drop_triggers(table) { true }
          bring_into_step(grown, table, drift.values(grown, table, table.sql))
          carry_originals(grown, table, columns.map { |column| grown.quote(column.name) })
          restoring.each { |statement| grown.run(statement) }
        end
        grown.run("DETACH today")
        true
      rescue Refused
        false
      end

      def bring_into_step(grown, table, values)
        return if values.empty?

        settings = values.map { |column, value| "#{grown.quote(column.name)} = #{value}" }
        changed = values.map { |column, value| "#{grown.quote(column.name)} IS NOT #{value} COLLATE BINARY" }
        grown.run("UPDATE main.#{table.sql} SET #{settings.join(", ")} WHERE #{changed.join(" OR ")}")
      end

      def carry_originals(grown, table, names)
        values = "SELECT #{names.join(", ")} FROM today.#{table.sql} t WHERE t.rowid = #{table.sql}.rowid"
        originals = "rowid IN (SELECT rowid FROM today.#{table.sql})"
        grown.run("UPDATE main.#{table.sql} SET (#{names.join(", ")}) = (#{values}) WHERE #{originals}")
      end
    end
  end
end
