# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # The one INSERT ... SELECT that gives a table its new rows: each original row, in each repeat.
    class Insertion
      REHEARSED_ROWS = 200
      REPEAT = "r.k"

      attr_reader :table

      # It reads the original rows, so all insertions are made before any is run.
      def initialize(database, plan, plans, shifts)
        @database = database
        @plan = plan
        @plans = plans
        @table = plan.table
        @shifts = shifts
        @repeats = Repeats.new(database, plans)
        source = Source.new(database, table)
        @values = table.columns.map { |column| value(source.row, column, REPEAT) }
        @conditions = [exists(source.row, REPEAT), *owner_exists(source.row)]
        @source = database.scratch(source.to_sql)
        @numbers = database.numbers(plan.repeats - 1)
      end

      # A few rows show most failures, before any table has taken its time.
      def rehearse
        insert("(SELECT k FROM #{@numbers} WHERE k = 1)", "s.n <= #{REHEARSED_ROWS}")
      end

      def run
        insert(@numbers)
      end

      private

      def insert(numbers, *conditions)
        columns = table.columns.map { |column| @database.quote(column.name) }.join(", ")
        @database.insert(table, columns, @values.join(", "), numbers, @source, (@conditions + conditions).join(" AND "))
      end

      def serial(row, repeat)
        "((#{repeat} - 1) * #{row.table.count} + #{row.rank})"
      end

      # For a repeat other than 0.
      def exists(row, repeat)
        "#{serial(row, repeat)} <= #{@plans[row.table].added}"
      end

      def owner_exists(row)
        link = @plan.owner
        return unless link

        grown = link.targets.select { |target| @repeats.of_parent(link, target, REPEAT) }
        "(#{["1 = 0", *grown.map { |target| exists(row.parent(link, target), REPEAT) }].join(" OR ")})"
      end

      def value(row, column, repeat)
        link = row.table.link_of(column.name)
        return reference(row, link, column, repeat) if link

        old = row.cell(column.name)
        variation = @plans[row.table].variations[column.name]
        return @database.as_column(variation.call(old, serial(row, repeat)), column) if variation

        @shifts.apply(@plans[row.table], column, old, repeat)
      end

      # The value that the parent's row has in its own repeat. One that leads to no row stays as it is.
      def reference(row, link, column, repeat)
        cases = link.targets.map do |target|
          parent_repeat = @repeats.of_parent(link, target, repeat)
          next unless parent_repeat

          parent = row.parent(link, target)
          key = value(parent, target.parent[target.columns[link.columns.index(column.name)]], parent_repeat)
          "WHEN #{parent_repeat} > 0 AND #{exists(parent, parent_repeat)} THEN #{@database.as_column(key, column)}"
        end
        old = row.cell(column.name)
        cases.any? ? "CASE #{cases.compact.join(" ")} ELSE #{old} END" : old
      end
    end
  end
end
