# frozen_string_literal: true

module Railgauge
  module Reports
    # A table of plain text that several formats lay out. The classes in sheets/ each fill one.
    class Sheet < Value
      defaults word_columns: [], verdict_column: nil

      attr_reader :head #: Array[String]
      attr_reader :body #: Array[Array[String]]
      # Besides the first column and the verdicts, those that hold words and not figures.
      attr_reader :word_columns #: Array[Integer]
      attr_reader :verdict_column #: Integer?

      # Words go to the left, and figures to the right.
      #: (Integer) -> bool
      def words?(column) = column.zero? || column == verdict_column || word_columns.include?(column)
    end
  end
end
