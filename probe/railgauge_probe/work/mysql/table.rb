# frozen_string_literal: true

require_relative "buckets"
require_relative "ranges"

module RailgaugeProbe
  module Work
    module Mysql
      # Finds the rows of one table that differ between two snapshots. The server sums the rows up in parts, and only
      # the parts whose sums differ are fetched.
      class Table
        Column = Struct.new(:name, :type, :key)

        # Each look at a written table reads all of it, since no statement tells what a trigger, a cascade or another
        # process has changed. Of a larger one, it reads only the ends.
        MOST_ROWS = 2_000_000
        MOST_FETCHED = 500_000
        INTEGER = /\A(tiny|small|medium|big)?int\z/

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
          small?(snapshot) || numbered?
        end

        # The rows that only the earlier snapshot has, and those that only the later one has.
        def changes(earlier, later)
          @parts ||= parts_in(later)
          sums_before = @sums || sums_in(earlier)
          @sums = sums_in(later)
          changed = (sums_before.keys | @sums.keys).reject { |part| sums_before[part] == @sums[part] }
          @parts.conditions(changed).each_with_object([[], []]) do |condition, (gone, added)|
            before = rows_in(earlier, condition)
            after = rows_in(later, condition)
            gather(gone, without(before, after))
            gather(added, without(after, before))
          end
        end

        private

        def keys
          columns.select { |column| column.key == "PRI" }
        end

        def numbered?
          keys.one? && keys.first.type =~ INTEGER
        end

        def parts_in(snapshot)
          return Buckets.new(quoted(name), checksum(keys.empty? ? columns : keys)) unless numbered?

          place = [snapshot, quoted(name), quoted(keys.first.name)]
          small?(snapshot) ? Ranges.all(*place) : Ranges.ends(*place)
        end

        def sums_in(snapshot)
          @parts.sums_in(snapshot, "COUNT(*), SUM(#{checksum(columns)})")
        end

        def rows_in(snapshot, condition)
          list = columns.map { |column| quoted(column.name) }.join(", ")
          rows = snapshot.rows("SELECT #{list} FROM #{quoted(name)} WHERE #{condition} LIMIT #{MOST_FETCHED + 1}")
          raise "too many rows" if rows.size > MOST_FETCHED

          rows
        end

        def gather(found, rows)
          raise "too many rows" if found.size + rows.size > MOST_CHANGES

          found.concat(rows.map { |row| cells_of(row) })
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
