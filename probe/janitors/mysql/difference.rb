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

      # The keys of the rows that were added, changed or deleted, as SQL. It may stop once it has more than `most`.
      def keys(most = nil)
        limit = most ? "LIMIT #{most + 1}" : ""
        *found, count = @reader.gather(in_target(limit) + ["SELECT COUNT(*) FROM #{@target}"])
        found = found.flatten(1)
        return found.map(&:first) if most && found.size > most

        kept = count[0][0].to_i - found.count { |_key, added| added == "1" }
        found += @reader.gather(only_in_source(limit)).flatten(1) if kept < @extent.row_count
        found.map(&:first)
      end

      private

      def in_target(limit)
        added = "s.#{@table.key.first.quoted} IS NULL"
        same = @table.columns.map { |column| "#{column.exact("t")} <=> #{column.exact("s")}" }.join(" AND ")
        @extent.ranges("t").map do |range|
          "SELECT #{@table.tuple(@table.key, "t")}, #{added} FROM #{@target} LEFT JOIN #{@source} ON #{same_key} " \
            "WHERE #{range} AND (#{added} OR NOT (#{same})) #{limit}"
        end
      end

      def only_in_source(limit)
        @extent.ranges("s").map do |range|
          "SELECT #{@table.tuple(@table.key, "s")} FROM #{@source} LEFT JOIN #{@target} ON #{same_key} " \
            "WHERE #{range} AND t.#{@table.key.first.quoted} IS NULL #{limit}"
        end
      end

      def same_key
        @table.key.map { |column| "s.#{column.quoted} = t.#{column.quoted}" }.join(" AND ")
      end
    end
  end
end
