# frozen_string_literal: true

module Railgauge
  module Importers
    module Csv
      # Finds the columns of a sheet, and the rows under them. Titles above are passed over, as is a repeated header.
      class Table
        # Without a header, these are the columns. A header must have them both.
        NEEDED_COLUMNS = %w[variant value].freeze #: Array[String]
        MAX_ROWS_TO_HEADER = 50 #: Integer
        MAX_OTHER_COLUMNS = 16 #: Integer
        # As in `time (s)`.
        UNIT = / *[(\[].*/ #: Regexp
        NUMBER_START = /\A[-+.,]?\d/ #: Regexp

        attr_reader :rows #: Array[Row]

        # @rbs @file: InputFile
        # @rbs @metric: String
        # @rbs @columns: Array[String]

        #: (InputFile, Array[Row], metric: String) -> void
        def initialize(file, all_rows, metric:)
          @file = file
          @metric = metric
          header = all_rows.first(MAX_ROWS_TO_HEADER).find { |row| header?(row) }
          @columns = header ? column_names(header) : NEEDED_COLUMNS
          @rows = header ? rows_under(header, all_rows) : rows_from_first_number(all_rows)
        end

        #: (String) -> bool
        def column?(name) = @columns.include?(name)

        # By name, the texts of each column that is neither a known one nor a metric.
        #: () -> Hash[String, Array[String]]
        def other_columns
          names = (@columns - NEEDED_COLUMNS - ["workload", ""] - Metric::TABLE.keys).first(MAX_OTHER_COLUMNS)
          names.to_h do |name|
            index = @columns.index(name).to_i
            [name, rows.map { |row| row.text_at(index) }]
          end
        end

        # It is never empty.
        #: (Row, String) -> Cell
        def cell(row, column)
          check_width(row)
          text = row.text_at(@columns.index(column).to_i)
          return Cell.new(text:, line: row.line) unless text.empty?

          @file.refuse("this row has no #{column}", line: row.line, hint: "fill it in, or delete the row")
        end

        private

        #: (Row) -> bool
        def header?(row) = (NEEDED_COLUMNS - column_names(row)).empty?

        # A column named after the metric holds the values, as in Railgauge's own CSV of trials.
        #: (Row) -> Array[String]
        def column_names(row)
          names = row.texts.map { |text| text.downcase.sub(UNIT, "") }
          return names if names.include?("value")

          names.map { |name| (name == @metric) ? "value" : name }
        end

        #: (Row, Array[Row]) -> Array[Row]
        def rows_under(header, all_rows)
          all_rows.select { |row| row.line > header.line && row.texts != header.texts }
        end

        #: (Array[Row]) -> Array[Row]
        def rows_from_first_number(all_rows) = all_rows.drop_while { |row| !row.text_at(1).match?(NUMBER_START) }

        #: (Row) -> void
        def check_width(row)
          return if row.texts.drop(@columns.size).all?(&:empty?)

          @file.refuse("this row has more than #{@columns.size} cells", line: row.line,
            hint: "quote a name or a number that holds a comma, or add a header with `variant` and `value`")
        end
      end
    end
  end
end
