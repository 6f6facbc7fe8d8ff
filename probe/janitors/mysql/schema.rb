# frozen_string_literal: true

module RailgaugeProbe
  class MysqlJanitor
    # All that one database defines, as it was when this was made.
    class Schema
      # `tables` is by name. `programs` are in an order in which they can be made, but for views of views.
      attr_reader :options, :tables, :programs

      # The database is nil for one that is empty, with the server's own character set.
      def initialize(server, database)
        @server = server
        @database = database
        @options = ""
        @tables = {}
        @programs = []
        read if database
      end

      def read_columns
        facts = "TABLE_NAME, COLUMN_NAME, DATA_TYPE, CHARACTER_SET_NAME, COLUMN_KEY, EXTRA"
        select(facts, "COLUMNS", "TABLE_SCHEMA", "ORDINAL_POSITION").group_by(&:first).each do |table, rows|
          tables[table].all_columns = rows.map { |row| Table::Column.new(*row.drop(1)) } if tables.key?(table)
        end
      end

      # The table, column and data of each. MySQL takes them back from 8.0.31 on, and MariaDB hides its own.
      def histograms
        return [] if @server.mariadb? || @server.value("SELECT 0 /*!80031 + 1 */") == "0"

        select("TABLE_NAME, COLUMN_NAME, HISTOGRAM", "COLUMN_STATISTICS", "SCHEMA_NAME", "1, 2")
      end

      private

      # Within its own database, the server leaves that name out of most definitions.
      def read
        @server.use(@database)
        @options = "COLLATE #{@server.value("SELECT @@collation_database")}"
        views, tables = select("TABLE_NAME, TABLE_TYPE, ENGINE", "TABLES", "TABLE_SCHEMA", "1").partition do |row|
          row[1] == "VIEW"
        end
        tables.each { |name, kind, engine| @tables[name] = Table.new(name, kind, engine, show("TABLE", name)[1]) }
        @programs = routines + views.map { |name, _kind| view(name) } + triggers + events
      end

      def routines
        select("ROUTINE_TYPE, ROUTINE_NAME", "ROUTINES", "ROUTINE_SCHEMA", "1, 2").map do |kind, name|
          with_body(kind, name, nil)
        end
      end

      def triggers
        select("TRIGGER_NAME, EVENT_OBJECT_TABLE", "TRIGGERS", "TRIGGER_SCHEMA", "2, ACTION_ORDER, 1").map do |row|
          with_body("TRIGGER", *row)
        end
      end

      def events
        select("EVENT_NAME", "EVENTS", "EVENT_SCHEMA", "1").map { |row| Program.new("EVENT", row.first) }
      end

      def view(name)
        _name, definition, _charset, collation = show("VIEW", name)
        Program.new("VIEW", name, nil, definition, "collation_connection = '#{collation}'")
      end

      def with_body(kind, name, table)
        _name, mode, definition, _charset, collation = show(kind, name)
        Program.new(kind, name, table, definition, "sql_mode = '#{mode}', collation_connection = '#{collation}'")
      end

      def show(kind, name)
        @server.rows("SHOW CREATE #{kind} #{MysqlNames.quote(name)}").first
      end

      def select(facts, view, column, order)
        @server.rows("SELECT #{facts} FROM information_schema.#{view} WHERE #{column} = DATABASE() ORDER BY #{order}")
      end
    end
  end
end
