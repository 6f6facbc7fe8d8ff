# frozen_string_literal: true

module RailgaugeProbe
  class MysqlJanitor
    # What one database holds of a table, in brief.
    class Extent
      # Fewer rows are compared sooner than sessions are set to it.
      LEAST_TO_SPLIT = 10_000
      PARTS = 12

      # The rows whose key is at least `low` and below `high`, where those are not nil.
      Part = Struct.new(:key, :low, :high, :row_count) do
        def condition(table)
          ["TRUE", *("#{table}.#{key} >= #{low}" if low), *("#{table}.#{key} < #{high}" if high)].join(" AND ")
        end
      end

      def initialize(reader, table, database)
        @reader = reader
        @table = table
        @rows = "#{table.in(database)} AS r"
      end

      def row_count
        @row_count ||= first_row("COUNT(*)").first.to_i
      end

      # For a table whose rows have no key to be paired by: the sum of 64 bits of each row's SHA-256.
      def digest
        values = @table.columns.map do |column|
          "IFNULL(CONCAT(LENGTH(#{column.exact("r")}), ':', CAST(#{column.exact("r")} AS BINARY)), '-')"
        end
        bits = "CONV(LEFT(SHA2(CONCAT(#{values.join(", ")}), 256), 16), 16, 10)"
        @digest ||= first_row("COUNT(*), SUM(CAST(#{bits} AS UNSIGNED))")
      end

      # Ranges that share out all possible keys, to be compared side by side.
      def parts
        key = @table.key.first
        @parts ||= (row_count < LEAST_TO_SPLIT || @table.key.size > 1 || key.type =~ /enum|set/) ? [whole] : split
      end

      private

      def whole
        Part.new(@table.key.first.quoted, nil, nil, row_count)
      end

      def split
        step = row_count / PARTS
        (1...PARTS).reduce([whole]) do |(*before, rest), _number|
          place = "WHERE #{rest.condition("r")} ORDER BY r.#{rest.key} LIMIT 1 OFFSET #{step}"
          bound = first_row(@table.tuple(@table.key, "r"), place).first
          [*before, Part.new(rest.key, rest.low, bound, step), Part.new(rest.key, bound, nil, rest.row_count - step)]
        end
      end

      def first_row(values, rest = "")
        @reader.gather(["SELECT #{values} FROM #{@rows} #{rest}"])[0][0]
      end
    end
  end
end
