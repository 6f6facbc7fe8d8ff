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
        @rows.map do |row|
          row.each_with_index.map { |cell, column| @left.include?(column) ? cell.ljust(width(column)) : cell.rjust(width(column)) }
            .join(GAP).rstrip
        end
      end

      #: () -> bool
      def fits? = lines.all? { |line| line.size <= Text::WIDTH }

      private

      #: (Integer) -> Integer
      def width(column) = @rows.map { |row| row.fetch(column, "").size }.max.to_i
    end
  end
end
