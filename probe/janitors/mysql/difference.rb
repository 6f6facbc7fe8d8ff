# frozen_string_literal: true

module RailgaugeProbe
  class MysqlJanitor
    # Finds the rows in which a table differs between two databases, by having the server compare them all. No cheaper
    # sign is sure: triggers miss cascades, times of change are coarse or forgotten, and CHECKSUM TABLE can collide.
    class Difference
      # The reader has `gather`. `extent` is the source's, if that is known.
      def initialize(reader, table, source, target, extent = nil)
        @reader = reader
        @table = table
        @source = "#{table.in(source)} AS s"
        @target = "#{table.in(target)} AS t"
        @extent = extent || Extent.new(reader, table, source)
      end

      # The keys of the rows that were added, changed or deleted, as SQL. Nil if they are too many to list.
      def keys
        parts = @extent.parts
        found = @reader.gather(parts.map { |part| in_target(part) }).map(&:first)
        return if found.any? { |_paired, list| list.to_s.bytesize > Connection::LIST_BYTES / 2 }

        short = parts.zip(found).select { |part, (paired, _list)| paired.to_i < part.row_count }.map(&:first)
        deleted = @reader.gather(short.map { |part| only_in_source(part) }).flatten
        found.flat_map { |_paired, list| list.to_s.split(";") } + deleted
      end

      private

      # One pass counts the rows that the source has too, and lists those that are new or not the same.
      def in_target(part)
        paired = "s.#{@table.key.first.quoted}"
        same = @table.columns.map { |column| "#{column.exact("t")} <=> #{column.exact("s")}" }.join(" AND ")
        differing = "IF(#{paired} IS NOT NULL AND #{same}, NULL, #{@table.tuple(@table.key, "t")})"
        "SELECT COUNT(#{paired}), GROUP_CONCAT(#{differing} SEPARATOR ';') " \
          "FROM #{@target} LEFT JOIN #{@source} ON #{same_key} WHERE #{part.condition("t")}"
      end

      def only_in_source(part)
        "SELECT #{@table.tuple(@table.key, "s")} FROM #{@source} LEFT JOIN #{@target} ON #{same_key} " \
          "WHERE #{part.condition("s")} AND t.#{@table.key.first.quoted} IS NULL"
      end

      def same_key
        @table.key.map { |column| "s.#{column.quoted} = t.#{column.quoted}" }.join(" AND ")
      end
    end
  end
end
