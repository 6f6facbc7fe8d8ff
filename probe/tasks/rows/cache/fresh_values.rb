# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # The values that the same seeds write anew in each run: times, and salts and tokens. No link depends on what they
    # are, so they stay out of an entry's name, and Drift judges them.
    class FreshValues
      RANDOM = /(\A|_)(digest|salt|token|secret|encrypted_password|hashed_password|password_hash|short_id)\z/
      # As in a log of what the seeds have done.
      QUOTED_TIME = "'%20__-__-__ __:__:__%'"
      # They are held in memory. A larger table is no seeds' work.
      MOST_ROWS = 100_000

      # By table, its columns that may hold such values.
      attr_reader :columns

      def initialize(database, tables)
        @database = database
        linked = tables.flat_map(&:links).flat_map do |link|
          link.columns.flat_map { |name| [[link.table, name], *link.sources_of(name)] }
        end
        seeded = tables.select { |table| table.count.between?(1, MOST_ROWS) && database.row_order(table) }
        @columns = seeded.map { |table| [table, fresh_in(table, linked)] }.to_h.select { |_table, some| some.any? }
      end

      # The other columns of a table, as SQL.
      def steady_in(table)
        (table.columns - columns.fetch(table, [])).map { |column| @database.quote(column.name) }
      end

      # The present time, and the values by the names of their table and column, and its kind.
      def read(tables)
        lists = (tables & columns.keys).flat_map do |table|
          names = columns[table].map { |column| [table.name, column.name, column.kind] }
          texts = columns[table].map { |column| @database.as_text(@database.quote(column.name)) }.join(", ")
          rows = @database.rows("SELECT #{texts} FROM #{table.sql} ORDER BY #{@database.row_order(table)}")
          names.zip(rows.transpose)
        end
        [Time.now.to_f, lists.to_h]
      end

      private

      def fresh_in(table, linked)
        keyed = table.keys.flat_map(&:columns)
        fixed = table.primary + table.partitioned_by
        table.columns.select do |column|
          next false if linked.include?([table, column.name]) || fixed.include?(column.name)

          (column.kind == :time) ? !keyed.include?(column.name) : column.kind == :text && random?(table, column)
        end
      end

      def random?(table, column)
        return true if column.name =~ RANDOM
        return false if table.indexed.include?(column.name)

        @database.any?("#{table.sql} WHERE #{@database.as_text(@database.quote(column.name))} LIKE #{QUOTED_TIME}")
      rescue Refused
        false
      end
    end
  end
end
