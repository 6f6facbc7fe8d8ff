# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # The values that the same seeds write anew in each run: times, and salts and tokens. No key or link depends on
    # what they are, so an earlier growth will do if its original rows get today's values.
    class FreshValues
      RANDOM = /(\A|_)(digest|salt|token|secret|encrypted_password|hashed_password|password_hash)\z/
      # Seeds that count from the present come out this near to the earlier ones. Other times are other data.
      MOST_DRIFT_DAYS = 1

      def initialize(tables)
        linked = tables.flat_map(&:links).flat_map do |link|
          link.columns.flat_map { |name| [[link.table, name], *link.sources_of(name)] }
        end
        with_rowid = tables.select(&:rowid)
        @columns = with_rowid.map { |table| [table, fresh_in(table, linked)] }.to_h.select { |_table, some| some.any? }
      end

      # What of a table's rows must be the same, as the columns of a query. Nil if all of them must.
      # Of a random text that is its length, and which rows share it.
      def outline(database, table_name)
        table, fresh = @columns.find { |each, _fresh| each.name == table_name }
        return unless table

        parts = table.columns.map do |column|
          name = database.quote(column.name)
          next name unless fresh.include?(column)

          (column.kind == :time) ? "TYPEOF(#{name})" : "LENGTH(#{name}), MIN(rowid) OVER (PARTITION BY #{name})"
        end
        ["rowid", *parts].join(", ")
      end

      # Writes them into the original rows of the grown database. False if that cannot stand in for a new growth.
      def carry(database, grown)
        grown.run("ATTACH #{grown.literal(database.file)} AS today")
        carried = @columns.all? { |table, columns| carry_table(grown, table, columns) }
        grown.run("DETACH today")
        carried
      rescue Refused
        false
      end

      private

      def fresh_in(table, linked)
        keyed = table.keys.flat_map(&:columns)
        table.columns.select do |column|
          next false if linked.include?([table, column.name]) || table.primary.include?(column.name)

          (column.kind == :time) ? !keyed.include?(column.name) : column.kind == :text && column.name =~ RANDOM
        end
      end

      def carry_table(grown, table, columns)
        pairs = "today.#{table.sql} t JOIN main.#{table.sql} m ON m.rowid = t.rowid"
        times = columns.select { |column| column.kind == :time }.map { |column| grown.quote(column.name) }
        return false if times.any? && grown.any?("#{pairs} WHERE #{times.map { |name| far(name) }.join(" OR ")}")

        names = columns.map { |column| grown.quote(column.name) }
        changed = "SELECT t.rowid FROM #{pairs} WHERE #{names.map { |name| other(name) }.join(" OR ")}"
        values = "SELECT #{names.join(", ")} FROM today.#{table.sql} t WHERE t.rowid = #{table.sql}.rowid"
        restoring = grown.drop_triggers(table) { true }
        grown.run("UPDATE main.#{table.sql} SET (#{names.join(", ")}) = (#{values}) WHERE rowid IN (#{changed})")
        restoring.each { |statement| grown.run(statement) }
      end

      def other(name)
        "t.#{name} IS NOT m.#{name} COLLATE BINARY"
      end

      def far(name)
        "(#{other(name)} AND NOT IFNULL(ABS(JULIANDAY(t.#{name}) - JULIANDAY(m.#{name})) <= #{MOST_DRIFT_DAYS}, 0))"
      end
    end
  end
end
