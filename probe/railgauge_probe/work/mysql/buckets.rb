# frozen_string_literal: true

module RailgaugeProbe
  module Work
    module Mysql
      # Shares out a table's rows by a checksum of their key. That suits any table, but to fetch a bucket reads it all.
      class Buckets
        COUNT = 8192

        # Both are SQL.
        def initialize(table, key_checksum)
          @table = table
          @bucket = "#{key_checksum} % #{COUNT}"
        end

        # By part, the values of the aggregates over its rows.
        def sums_in(snapshot, aggregates)
          found = snapshot.rows("SELECT #{@bucket}, #{aggregates} FROM #{@table} GROUP BY 1")
          found.each_with_object({}) { |(number, *sum), sums| sums[number] = sum }
        end

        # Those that together select the rows of these parts.
        def conditions(numbers)
          numbers.empty? ? [] : ["#{@bucket} IN (#{numbers.join(", ")})"]
        end
      end
    end
  end
end
