# frozen_string_literal: true

module RailgaugeProbe
  module Work
    # Sees the rows that are written to SQLite. Each connection that writes gets temporary triggers, which leave the
    # database's file as it is, and whose log is rolled back with a transaction.
    class SqliteRows
      WRITE = /\b(?:insert|update|delete|replace)\b/in
      LOG = "railgauge_changes"
      SEPARATOR = "\x1Frailgauge\x1F"
      # By the connection's identity.
      ALL = {}.compare_by_identity

      [:prepare, :execute_batch2].each do |name|
        Guards.wrap("SQLite3::Database", name) do |original, arguments, block|
          Work.watching_rows { (ALL[original.receiver] ||= new(original.receiver)).before(arguments.first) }
          original.call(*arguments, &block)
        end
      end

      Guards.wrap("SQLite3::Database", :close) do |original, _arguments, _block|
        rows = ALL.delete(original.receiver)
        Work.watching_rows { rows.report } if rows
        original.call
      end

      def self.report
        ALL.values.each { |rows| Work.watching_rows { rows.report } }
      end

      def initialize(database)
        @database = database
        @writes = false
        @version = nil
        @columns = {}
        @watched = nil
      end

      def before(sql)
        return unless sql.to_s.b =~ WRITE

        @writes = true
        watch if Work.armed?
      end

      def report
        return if @database.closed? || @database.transaction_active?

        note_changes if log?
        @writes ? watch : read_schema
      end

      private

      def query(sql)
        statement = SQLite3::Statement.new(@database, sql)
        rows = []
        while (row = statement.step)
          rows << row
        end
        rows
      ensure
        statement.close if statement
      end

      def log?
        query("SELECT 1 FROM sqlite_temp_master WHERE name = '#{LOG}'").any?
      end

      def read_schema
        version = query("PRAGMA schema_version")
        return if version == @version

        @version = version
        @columns = {}
        tables.each { |table| @columns[table] = query("PRAGMA main.table_info(#{name(table)})").map { |row| row[1] } }
        Work.note_columns(@columns.flat_map { |table, columns| columns.map { |column| "#{table}.#{column}" } })
      end

      # A virtual table takes no trigger, and the tables behind it are an index.
      def tables
        all = query("SELECT name, sql LIKE 'CREATE VIRTUAL%' FROM sqlite_master WHERE type = 'table'")
        virtual = all.select { |_name, flag| flag == 1 }.map(&:first)
        prefixes = ["sqlite_"] + virtual.map { |table| "#{table}_" }
        (all.map(&:first) - virtual).reject { |table| table.start_with?(*prefixes) }
      end

      def watch
        read_schema
        return if @watched == @version && log?

        query("CREATE TEMP TABLE IF NOT EXISTS #{LOG} (name, old_row, new_row)")
        # Only so does REPLACE tell of the row that it removes. It would change what the app's own triggers do.
        query("PRAGMA recursive_triggers = ON") if query("SELECT 1 FROM sqlite_master WHERE type = 'trigger'").empty?
        @columns.each_key do |table|
          add_trigger(table, "INSERT", "NULL", row_of(table, "NEW"))
          add_trigger(table, "UPDATE", row_of(table, "OLD"), row_of(table, "NEW"))
          add_trigger(table, "DELETE", row_of(table, "OLD"), "NULL")
        end
        @watched = @version
      end

      def add_trigger(table, event, before, after)
        trigger = name("railgauge_#{event}_#{table}")
        query("DROP TRIGGER IF EXISTS temp.#{trigger}")
        logging = "INSERT INTO #{LOG} VALUES (#{text(table)}, #{before}, #{after})"
        query("CREATE TEMP TRIGGER #{trigger} AFTER #{event} ON main.#{name(table)} BEGIN #{logging}; END")
      end

      def row_of(table, side)
        cells = @columns[table].map { |column| "#{text(column + SEPARATOR)} || quote(#{side}.#{name(column)})" }
        cells.join(" || #{text(SEPARATOR)} || ")
      end

      def note_changes
        changes = query("SELECT * FROM #{LOG} LIMIT #{MOST_CHANGES + 1}")
        query("DELETE FROM #{LOG}") if changes.any?
        raise "too many rows" if changes.size > MOST_CHANGES

        changes.each { |table, before, after| Work.note_change(table, cells_in(before), cells_in(after)) }
      end

      def cells_in(row)
        return unless row

        cells = {}
        row.b.split(SEPARATOR).each_slice(2) { |column, literal| cells[column] = value_of(literal) }
        cells
      end

      def value_of(literal)
        case literal
        when "NULL" then nil
        when /\A'/n then literal[1..-2].gsub("''", "'")
        when /\AX/n then "#{(literal.size - 3) / 2} bytes with the checksum #{Content.checksum(literal)}"
        when /\A-?\d+\z/n then literal.to_i
        else literal.to_f
        end
      end

      def name(identifier)
        '"' + identifier.gsub('"', '""') + '"'
      end

      def text(string)
        "'" + string.gsub("'", "''") + "'"
      end

      SOURCES << self
    end
  end
end
