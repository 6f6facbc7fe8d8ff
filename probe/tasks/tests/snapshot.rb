module RailgaugeProbe
  module TestsTask
    # The rows of the test database at one moment.
    class Snapshot
      MOST_ROWS_A_TABLE = 2000

      # `stored` has each column as the driver gave it.
      Row = Struct.new(:table, :stored) do
        def id
          table.key ? stored[table.key].to_s : stored
        end

        # As the model reads it.
        def read(column)
          table.model.type_for_attribute(column).deserialize(stored[column])
        end
      end

      attr_reader :tables

      # Tests that count queries pass over those that are named "SCHEMA".
      def self.take(tables)
        rows = tables.values.map do |table|
          connection = table.connection
          order = "ORDER BY #{connection.quote_column_name(table.key)}" if table.key
          sql = "SELECT * FROM #{connection.quote_table_name(table.name)} #{order} LIMIT #{MOST_ROWS_A_TABLE}"
          found = connection.uncached { connection.select_all(sql, "SCHEMA") }
          [table.name, found.map { |stored| Row.new(table, stored.to_h) }.index_by(&:id)]
        end
        new(tables, rows.to_h)
      end

      def initialize(tables, rows)
        @tables = tables
        @rows = rows
      end

      def rows
        @rows.values.flat_map(&:values)
      end

      def rows_of(table_name)
        @rows.fetch(table_name, {}).values
      end

      def find(table_name, id)
        @rows.fetch(table_name, {})[id]
      end

      # The same row as it is here, or nil.
      def counterpart(row)
        find(row.table.name, row.id)
      end

      def row_of(record)
        table = tables[record.class.table_name]
        find(table.name, record[table.key].to_s) if table && table.key && record.has_attribute?(table.key)
      end

      # The rows that a row refers to, by column.
      def parents_of(row)
        columns = row.table.columns.keys.select { |column| row.table.reference?(column) }
        pairs = columns.map { |name| [name, find(row.table.target_of(name, row.stored), row.stored[name].to_s)] }
        pairs.select(&:last).to_h
      end
    end
  end
end
