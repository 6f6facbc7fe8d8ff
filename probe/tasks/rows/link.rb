# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # Columns of a table that name a row of a parent. A polymorphic link has a target for each type.
    class Link
      # `columns` are the parent's. `type` is nil unless the link is polymorphic.
      Target = Struct.new(:parent, :columns, :type)

      attr_reader :table, :columns, :type_column

      def initialize(database, table, columns, candidates, type_column = nil)
        @database = database
        @table = table
        @columns = columns
        @candidates = candidates
        @type_column = type_column
      end

      # Those that some row really refers to.
      def targets
        @targets ||= @candidates.select { |target| used?(target) }
      end

      def may_lead_to?(parent)
        @candidates.any? { |target| target.parent.equal?(parent) }
      end

      # Each column of a parent that one of its own stands for, with that parent.
      def sources_of(name)
        @candidates.map { |target| [target.parent, target.columns[columns.index(name)]] }
      end

      # Within its own table, a column such as a tenant's stands for itself.
      def written
        columns.reject { |name| sources_of(name).include?([table, name]) }
      end

      # How many rows refer to a row that is not there.
      def stray_count
        matched = targets.map { |target| @database.count(joined(target)) }
        matched.reduce(@database.count("#{table.sql} WHERE #{given}"), :-)
      end

      def strays?
        @strays = stray_count > 0 unless defined?(@strays)
        @strays
      end

      def nulls?
        @database.any?("#{table.sql} WHERE NOT (#{given})")
      end

      def repeats?
        list = [*columns, *type_column].map { |name| @database.quote(name) }.join(", ")
        @database.any?("#{table.sql} WHERE #{given} GROUP BY #{list} HAVING COUNT(*) > 1")
      end

      # SQL for whether the row `child` refers to the row `parent`.
      def condition(target, child, parent)
        pairs = columns.zip(target.columns).map do |own, other|
          sides = ["#{child}.#{@database.quote(own)}", "#{parent}.#{@database.quote(other)}"]
          alike = table[own].kind == target.parent[other].kind
          (alike ? sides : sides.map { |side| @database.as_text(side) }).join(" = ")
        end
        pairs << "#{child}.#{@database.quote(type_column)} = #{@database.literal(target.type)}" if type_column
        pairs.join(" AND ")
      end

      # Its rows as `c`, each with its parent as `p`.
      def joined(target)
        "#{table.sql} c JOIN #{target.parent.sql} p ON #{condition(target, "c", "p")}"
      end

      def inspect
        "#{table.name}.#{columns.join(",")}"
      end

      private

      def given
        columns.map { |name| "#{@database.quote(name)} IS NOT NULL" }.join(" AND ")
      end

      # Columns that the database cannot compare, as for their collations, are no link for the app either.
      def used?(target)
        @database.any?(joined(target))
      rescue Refused
        false
      end
    end
  end
end
