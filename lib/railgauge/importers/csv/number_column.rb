# frozen_string_literal: true

module Railgauge
  module Importers
    module Csv
      # Reads one column of numbers, whose decimal mark may be a point or a comma. The whole column decides which.
      class NumberColumn
        # These only ever group digits.
        GROUPING = /[[:space:]'’]/ #: Regexp
        NUMBER_START = /\A\+?[.,]?\d/ #: Regexp
        # By decimal mark. The other one may group thousands.
        FORMS = {
          "." => /\A\+?(?:[1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.\d+)?(?:e[+-]?\d+)?\z/i,
          "," => /\A\+?(?:[1-9]\d{0,2}(?:\.\d{3})+|\d*)(?:,\d+)?(?:e[+-]?\d+)?\z/i
        }.freeze #: Hash[String, Regexp]

        # @rbs @file: InputFile
        # @rbs @cells: Array[Cell]
        # @rbs @separator: String

        #: (InputFile, Array[Cell], separator: String) -> void
        def initialize(file, cells, separator:)
          @file = file
          @cells = cells
          @separator = separator
        end

        #: () -> Array[Float]
        def values
          marks = possible_marks
          decimal_mark = marks.one? ? marks.fetch(0) : usual_mark
          @cells.map { |cell| value_of(cell, decimal_mark) }
        end

        private

        # The decimal marks with which every cell is a number.
        #: () -> Array[String]
        def possible_marks
          marks = FORMS.keys
          @cells.each do |cell|
            marks &= marks_of(cell)
            next if marks.any?

            refuse(cell, "has another decimal mark than the rows above", hint: "use one of them throughout")
          end
          marks
        end

        #: (Cell) -> Array[String]
        def marks_of(cell)
          number = number_in(cell)
          marks = FORMS.select { |_, form| form.match?(number) }.keys
          return marks if marks.any? && number.match?(NUMBER_START)

          refuse(cell, "is not a number of 0 or more",
            hint: "write the bare number, in seconds for a time and bytes for a size")
        end

        # For when every number can be read both ways, as 1,234 can.
        # Commas between cells mean points, and semicolons mean commas.
        #: () -> String
        def usual_mark
          usual = (@separator == ";") ? "," : "."
          ambiguous = @cells.find { |cell| number_in(cell).include?(other_mark(usual)) }
          return usual unless ambiguous

          refuse(ambiguous, "is ambiguous: its mark may be a decimal one, or group thousands",
            hint: "write the numbers with no grouping, and with `#{usual}` as the decimal mark")
        end

        # In plain digits, and with no spaces or apostrophes between them.
        #: (Cell) -> String
        def number_in(cell) = cell.text.unicode_normalize(:nfkc).gsub(GROUPING, "")

        #: (String) -> String
        def other_mark(mark) = (mark == ".") ? "," : "."

        #: (Cell, String) -> Float
        def value_of(cell, decimal_mark)
          digits = number_in(cell).delete("+").delete(other_mark(decimal_mark)).tr(",", ".")
          # The zero is for a number that starts with its point.
          value = "0#{digits}".to_f
          value.finite? ? value : refuse(cell, "is too large")
        end

        #: (Cell, String, ?hint: String?) -> bot
        def refuse(cell, problem, hint: nil) = @file.refuse("#{cell.quoted} #{problem}", line: cell.line, hint:)
      end
    end
  end
end
