# frozen_string_literal: true

require "csv"

module Railgauge
  module Importers
    module Csv
      # Splits a file into rows of clean cells, whichever separator it has. What they mean is for Table to say.
      class Sheet
        MAX_BYTES = 16 * 1024 * 1024 #: Integer
        # The rarest first, since it wins a tie: with decimal commas, a comma seems to set a number apart in every line.
        SEPARATORS = ["\t", ";", ","].freeze #: Array[String]
        SAMPLE_LINES = 50 #: Integer
        NUMBER = /\A[\s"]*[-+.,]?\d[\d.,'[:space:]]*(e[-+]?\d+)?[\s"]*\z/i #: Regexp
        # Excel's line above the data, such as `sep=;`.
        SEPARATOR_NOTE = /\Asep=.$/ #: Regexp
        OUTER_SPACE = /\A[[:space:]]+|[[:space:]]+\z/ #: Regexp

        attr_reader :separator #: String

        # @rbs @file: InputFile
        # @rbs @text: String

        #: (InputFile) -> void
        def initialize(file)
          @file = file
          file.refuse("a CSV file may have #{MAX_BYTES >> 20} MB") if file.text.bytesize > MAX_BYTES
          unix_text = file.text.gsub(/\r\n?/, "\n")
          @text = unix_text.sub(SEPARATOR_NOTE, "").gsub(InputFile::MARKDOWN_FENCE, "")
          @separator = find_separator
        end

        # Without blank rows and comments.
        #: () -> Array[Row]
        def rows
          csv = CSV.new(@text, col_sep: separator, row_sep: "\n", liberal_parsing: true, strip: " ")
          line = 1
          csv.filter_map do |fields|
            row = Row.new(texts: fields.map { |field| clean(field.to_s) }, line:)
            line += csv.line.count("\n")
            row unless row.blank? || row.comment?
          end
        rescue CSV::MalformedCSVError => error
          @file.refuse("this is not valid CSV, or is cut short: #{error.message}", hint: PlainCsv::HINT)
        end

        private

        # Cells that look alike must be alike, or one name would be taken for two.
        #: (String) -> String
        def clean(text)
          return text.strip if text.ascii_only?

          Config::Spaces.plain(text).gsub(OUTER_SPACE, "").unicode_normalize
        end

        # The one that sets a number apart in the most lines.
        #: () -> String
        def find_separator
          lines = sample_lines
          counts = SEPARATORS.to_h { |mark| [mark, lines.count { |line| sets_number_apart?(mark, line) }] }
          highest = counts.values.max.to_i
          highest.zero? ? "," : counts.key(highest).to_s
        end

        # The first lines with a digit, with no separator left within quotes.
        #: () -> Array[String]
        def sample_lines
          text = @text.gsub(/"[^"]*"/) { |quoted| quoted.delete(SEPARATORS.join) }
          text.lines(chomp: true).grep(/\d/).first(SAMPLE_LINES)
        end

        #: (String, String) -> bool
        def sets_number_apart?(mark, line) = line.include?(mark) && line.split(mark).any?(NUMBER)
      end
    end
  end
end
