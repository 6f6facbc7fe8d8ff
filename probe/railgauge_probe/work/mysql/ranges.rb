# frozen_string_literal: true

module RailgaugeProbe
  module Work
    module Mysql
      # Shares out a table's rows by ranges of an integer key, so that one part is fetched without reading the others.
      # It answers as Buckets does.
      class Ranges
        ROWS = 2000
        END_ROWS = 5000

        # Every value of the key lies in one of them, whatever is written later. `table` and `key` are SQL.
        def self.all(snapshot, table, key)
          conditions = []
          rest = "TRUE"
          while (bound = key_at(snapshot, "#{table} WHERE #{rest}", key, "ASC", ROWS))
            conditions << "#{rest} AND #{key} <= #{bound}"
            rest = "#{key} > #{bound}"
          end
          new(table, conditions << rest)
        end

        # Where the seeds and the new rows lie.
        def self.ends(snapshot, table, key)
          low, high = %w[ASC DESC].map { |order| key_at(snapshot, table, key, order, END_ROWS) }
          new(table, ["#{key} < #{low} OR #{key} > #{high}"])
        end

        def self.key_at(snapshot, from, key, order, offset)
          snapshot.rows("SELECT #{key} FROM #{from} ORDER BY 1 #{order} LIMIT 1 OFFSET #{offset}").flatten.first
        end

        def initialize(table, conditions)
          @table = table
          @conditions = conditions
        end

        def sums_in(snapshot, aggregates)
          @conditions.each_with_object({}) do |condition, sums|
            sums[condition] = snapshot.rows("SELECT #{aggregates} FROM #{@table} WHERE #{condition}")
          end
        end

        def conditions(parts)
          parts
        end
      end
    end
  end
end
