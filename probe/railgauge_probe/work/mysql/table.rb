# frozen_string_literal: true

module RailgaugeProbe
  module Work
    module Mysql
      # Finds the rows of one table that differ between two snapshots. The server sums the rows up in buckets, and only
      # the buckets whose sums differ are fetched.
      class Table
        Column = Struct.new(:name, :type, :key)

        # Each look at a written table reads all of it. Of a larger one, it reads the rows at both ends of the key,
        # where the seeds and all new rows lie.
        MOST_ROWS = 100_000
        END_ROWS = 5000
        INTEGER = /\A(tiny|small|medium|big)?int\z/
        MOST_FETCHED = 500_000
        BUCKETS = 8192

        attr_reader :name, :columns

        def initialize(name, columns)
          @name = name
          @columns = columns
          @sums = nil
          @small = nil
        end

        def small?(snapshot)
          @small = snapshot.rows("SELECT 1 FROM #{quoted(name)} LIMIT 1 OFFSET #{MOST_ROWS}").empty? if @small.nil?
          @small
        end

        def watchable?(snapshot)
          small?(snapshot) || (keys.one? && keys.first.type =~ INTEGER)
        end

        # The rows that only the earlier snapshot has, and those that only the later one has.
        def changes(earlier, later)
          sums_before = @sums || sums_in(earlier)
          @sums = sums_in(later)
          buckets = (sums_before.keys | @sums.keys).reject { |bucket| sums_before[bucket] == @sums[bucket] }
          return [[], []] if buckets.empty?

          before = rows_in(earlier, buckets)
          after = rows_in(later, buckets)
          [without(before, after), without(after, before)].map { |rows| rows.map { |row| cells_of(row) } }
        end

        private

        def keys
          columns.select { |column| column.key == "PRI" }
        end

        # The table, with a condition for the rows that are read.
        def watched(snapshot)
          @watched ||= "#{quoted(name)} WHERE #{small?(snapshot) ? "TRUE" : ends(snapshot)}"
        end

        def ends(snapshot)
          key = quoted(keys.first.name)
          low, high = %w[ASC DESC].map do |order|
            snapshot.rows("SELECT #{key} FROM #{quoted(name)} ORDER BY 1 #{order} LIMIT 1 OFFSET #{END_ROWS}")[0][0]
          end
          "(#{key} < #{low} OR #{key} > #{high})"
        end

        def sums_in(snapshot)
          summing = "SELECT #{bucket}, COUNT(*), SUM(#{checksum(columns)}) FROM #{watched(snapshot)} GROUP BY 1"
          snapshot.rows(summing).each_with_object({}) { |(number, *sum), sums| sums[number] = sum }
        end

        def rows_in(snapshot, buckets)
          list = columns.map { |column| quoted(column.name) }.join(", ")
          chosen = "#{bucket} IN (#{buckets.join(", ")})"
          rows = snapshot.rows("SELECT #{list} FROM #{watched(snapshot)} AND #{chosen} LIMIT #{MOST_FETCHED + 1}")
          raise "too many rows" if rows.size > MOST_FETCHED

          rows
        end

        def bucket
          "#{checksum(keys.empty? ? columns : keys)} % #{BUCKETS}"
        end

        def checksum(chosen)
          sums = chosen.map { |column| "IFNULL(CRC32(#{quoted(column.name)}), -1)" }
          "CRC32(CONCAT_WS(',', #{sums.join(", ")}))"
        end

        # A table with no key may have a row twice.
        def without(rows, others)
          counts = Hash.new(0)
          others.each { |row| counts[row] += 1 }
          rows.select { |row| (counts[row] -= 1) < 0 }
        end

        def cells_of(row)
          columns.zip(row).each_with_object({}) do |(column, text), cells|
            cells[column.name] = text && value_of(text, column.type)
          end
        end

        def value_of(text, type)
          case type
          when INTEGER then text.to_i
          when "decimal", "float", "double" then text.to_f
          when /char|text|json|enum|set|date|time|year|uuid|inet/ then text
          else "#{text.bytesize} bytes with the checksum #{Content.checksum(text.b)}"
          end
        end

        def quoted(identifier)
          "`#{identifier.gsub("`", "``")}`"
        end
      end
    end
  end
end
