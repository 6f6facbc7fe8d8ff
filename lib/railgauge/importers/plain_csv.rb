# frozen_string_literal: true

require "csv"

module Railgauge
  module Importers
    # Reads rows of `variant,value`, one for each run. A header may name the columns, in any order, and add `workload`.
    class PlainCsv
      TOOL = "CSV" #: String
      KIND = "command" #: String
      MAX_BYTES = 16 * 1024 * 1024 #: Integer
      SEPARATORS = [",", ";", "\t"].freeze #: Array[String]
      NUMBER = /\A[\s"]*[-+.,]?\d[\d.,'[:space:]]*(e[-+]?\d+)?[\s"]*\z/i #: Regexp
      SUMMARY = /\A(grand )?(total|sum|average|mean|median):?\z/i #: Regexp
      HEAD_LINES = 50 #: Integer
      HINT = "Railgauge imports JSON of Rails Ruby Bench, ruby-bench, hyperfine and benchmark-ips, run folders, and CSV with rows like `before,1.25`" #: String

      # @rbs @file: InputFile
      # @rbs @metric: String
      # @rbs @text: String
      # @rbs @separator: String

      #: (InputFile, metric: String) -> void
      def initialize(file, metric:)
        @file = file
        @metric = metric
        file.refuse("a CSV file may have #{MAX_BYTES >> 20} MB") if file.text.bytesize > MAX_BYTES
        file.refuse("this is not text, so it is not a result that can be imported", hint: HINT) if file.text.include?("\0")
        @text = file.text.gsub(/\r\n?/, "\n").sub(/\Asep=.$/, "").gsub(/^```\w*$/, "")
        @separator = separator
      end

      #: () -> Array[Observation]
      def read
        columns, body = table
        @file.refuse("there is no row of a variant and a value", hint: HINT) if body.empty?
        cells = body.map { |row, line| [cell(row, line, columns, "value"), line] } #: Array[[String, Integer]]
        values = Decimals.new(@file, cells, separator: @separator).to_a
        observations = body.each_with_index.map do |(row, line), index|
          @file.refuse("this row sums up the others, and is no run", line:, hint: "delete it") if row.any?(SUMMARY)
          workload = cell(row, line, columns, "workload") if columns.include?("workload")
          Observation.new(name: cell(row, line, columns, "variant"), workload:, readings: {@metric => values.fetch(index)})
        end
        observations.tap { check_spelling(observations) }
      end

      private

      # The one that sets a number apart in the most lines. With decimal commas that is a tie, which the rarer one wins.
      #: () -> String
      def separator
        lines = @text.gsub(/"[^"]*"/) { |quoted| quoted.delete(SEPARATORS.join) }.lines(chomp: true).grep(/\d/).first(HEAD_LINES)
        counts = SEPARATORS.to_h { |mark| [mark, lines.count { |line| line.include?(mark) && line.split(mark).any?(NUMBER) }] }
        SEPARATORS.reverse.max_by { |mark| counts.fetch(mark) }.then { |best| counts.fetch(best.to_s).zero? ? "," : best.to_s }
      end

      # Those that are not blank, with their lines.
      #: () -> Array[[Array[String], Integer]]
      def rows
        csv = CSV.new(@text, col_sep: @separator, row_sep: "\n", liberal_parsing: true, strip: " ")
        line = 1
        csv.filter_map do |row|
          cells = row.map { |text| text.to_s.gsub(/\A[[:space:]]+|[[:space:]]+\z|#{Config::SourceText::INVISIBLE}/o, "").unicode_normalize }
          found = [cells, line] #: [Array[String], Integer]
          line += csv.line.count("\n")
          found unless cells.all?(&:empty?) || cells.first.start_with?("# ")
        end
      rescue CSV::MalformedCSVError => error
        @file.refuse("this is not valid CSV, or is cut short: #{error.message}", hint: HINT)
      end

      # The names of the columns, and the rows under them. Titles above are passed over, as is a header that is repeated.
      #: () -> [Array[String], Array[[Array[String], Integer]]]
      def table
        all = rows
        at = all.first(HEAD_LINES).index { |row, _| (names(row) & %w[variant value]).size == 2 }
        return [names(all.fetch(at).first), all.drop(at + 1).reject { |row, _| row == all.fetch(at).first }] if at

        [%w[variant value], all.drop_while { |row, _| !row[1].to_s.match?(/\A[-+.,]?\d/) }]
      end

      # A column named after the metric holds the values, as in Railgauge's own CSV of trials.
      #: (Array[String]) -> Array[String]
      def names(row) = row.map { |text| text.downcase.sub(/ *[(\[].*/, "") }.then { |all|
        if all.include?("value")
          all
        else
          all.map { |name| (name == @metric) ? "value" : name }
        end
      }

      #: (Array[String], Integer, Array[String], String) -> String
      def cell(row, line, columns, name)
        unless row.drop(columns.size).all?(&:empty?)
          @file.refuse("this row has more than #{columns.size} cells", line:, hint: "quote a name or a number that holds a comma, or add a header with `variant` and `value`")
        end
        row[columns.index(name).to_i].to_s.tap { |text| @file.refuse("this row has no #{name}", line:, hint: "fill it in, or delete the row") if text.empty? }
      end

      #: (Array[Observation]) -> void
      def check_spelling(observations)
        same = observations.map(&:name).uniq.group_by { |name| name.unicode_normalize(:nfkc).downcase.sub(/\.\z/, "").split }.values.find { |names| names.size > 1 } or return
        @file.refuse("#{same.map { |name| Config::Wording.quote(name) }.join(" and ")} differ only in letter case, spaces or the like, so they may be one variant or two", hint: "spell them alike, or tell them apart")
      end
    end
  end
end
