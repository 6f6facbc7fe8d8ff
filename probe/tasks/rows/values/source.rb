# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # The query for a table's original rows, each with its rank and with what is needed of the rows that it refers to.
    # It gains a join or a column whenever one is asked for. Its result is known as `s`.
    class Source
      RANK = "railgauge_rank"

      # A row of the table itself, or one that it leads to. Its methods give SQL.
      Row = Struct.new(:source, :table, :label) do
        def cell(name)
          source.cell(label, name)
        end

        # NULL where a link leads to no row.
        def rank
          source.cell(label, RANK)
        end

        def parent(link, target)
          source.join(self, link, target)
        end
      end

      attr_reader :row

      def initialize(database, table)
        @database = database
        @row = Row.new(self, table, "t")
        @cells = {["t", RANK] => "n"}
        @joins = {}
      end

      def cell(label, name)
        "s.#{@cells[[label, name]] ||= "c#{@cells.size}"}"
      end

      def join(child, link, target)
        key = [child.label, link, target.type]
        @joins[key] ||= [Row.new(self, target.parent, "p#{@joins.size}"), target]
        @joins[key].first
      end

      def to_sql
        cells = @cells.map { |(label, name), short| "#{label}.#{@database.quote(name)} AS #{short}" }
        joins = @joins.map do |(child, link, _type), (parent, target)|
          "LEFT JOIN #{ranked(parent, target.columns)} ON #{link.condition(target, child, parent.label)}"
        end
        "SELECT #{cells.join(", ")} FROM #{ranked(row, [])} #{joins.join(" ")} ORDER BY 1"
      end

      private

      def ranked(row, keys)
        asked = @cells.keys.select { |label, _name| label == row.label }.map(&:last) - [RANK]
        linking = row.table.links.flat_map { |link| [*link.columns, *link.type_column] }
        columns = (keys | asked | linking).map { |name| @database.quote(name) }
        order = row.table.order.map { |name| @database.quote(name) }.join(", ")
        rank = @database.wide("ROW_NUMBER() OVER (#{"ORDER BY #{order}" unless order.empty?})")
        "(SELECT #{[*columns, "#{rank} AS #{RANK}"].join(", ")} FROM #{row.table.sql}) #{row.label}"
      end
    end
  end
end
