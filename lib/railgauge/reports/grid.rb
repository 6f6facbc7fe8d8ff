# frozen_string_literal: true

module Railgauge
  module Reports
    # Lines up rows of cells. The first column is to the left, as are those named; the others are to the right.
    class Grid
      GAP = "  " #: String

      # @rbs @rows: Array[Array[String]]
      # @rbs @left: Array[Integer]

      #: (Array[Array[String]], ?left: Array[Integer]) -> void
      def initialize(rows, left: [])
        @rows = rows
        @left = [0, *left]
      end

      #: () -> Array[String]
      def lines
        widths = column_widths
        @rows.map do |row|
          cells = row.each_with_index.map { |cell, column| align(cell, column, widths.fetch(column)) }
          cells.join(GAP).rstrip
        end
      end

      #: () -> bool
      def fits? = lines.all? { |line| Text.width(line) <= Text::WIDTH }

      private

      # A row may be shorter than the others.
      #: () -> Array[Integer]
      def column_widths
        count = @rows.map(&:size).max.to_i
        Array.new(count) do |column|
          @rows.map { |row| Text.width(row.fetch(column, "")) }.max.to_i
        end
      end

      #: (String, Integer, Integer) -> String
      def align(cell, column, width) = @left.include?(column) ? Text.ljust(cell, width) : Text.rjust(cell, width)
    end
  end
end
