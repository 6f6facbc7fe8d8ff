# frozen_string_literal: true

module RailgaugeProbe
  class MysqlJanitor
    # What one database holds of a table, in brief.
    class Extent
      # Fewer rows are compared sooner than sessions are set to it.
      LEAST_TO_SPLIT = 10_000
      PARTS = 3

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

      # Conditions that share out all possible rows, to be compared side by side.
      def ranges(name)
        key = "#{name}.#{@table.key.first.quoted}"
        [nil, *bounds, nil].each_cons(2).map do |low, high|
          ["TRUE", *("#{key} >= #{low}" if low), *("#{key} < #{high}" if high)].join(" AND ")
        end
      end

      private

      def bounds
        return [] if row_count < LEAST_TO_SPLIT || @table.key.size > 1 || @table.key.first.type =~ /enum|set/

        @bounds ||= (1...PARTS).map do |part|
          place = "ORDER BY r.#{@table.key.first.quoted} LIMIT 1 OFFSET #{row_count * part / PARTS}"
          first_row(@table.tuple(@table.key, "r"), place).first
        end
      end

      def first_row(values, rest = "")
        @reader.gather(["SELECT #{values} FROM #{@rows} #{rest}"])[0][0]
      end
    end
  end
end
