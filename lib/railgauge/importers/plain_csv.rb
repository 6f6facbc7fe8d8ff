# frozen_string_literal: true

module Railgauge
  module Importers
    # Reads rows of `variant,value`, one for each run.
    # A header may name the columns, in any order, and add `workload`.
    class PlainCsv < Reader
      TOOL = Tool.new(name: "CSV", kind: "command") #: Tool
      HINT = "Railgauge imports JSON of Rails Ruby Bench, ruby-bench, hyperfine and benchmark-ips, run folders, " \
        "and CSV with rows like `before,1.25`" #: String
      SUMMARY = /\A(grand )?(total|sum|average|mean|median):?\z/i #: Regexp

      # @rbs @metric: String

      #: (InputFile, metric: String) -> void
      def initialize(file, metric:)
        super(file)
        @metric = metric
      end

      # @rbs override
      def tool = TOOL

      # @rbs override
      def recognizes_file? = !@file.json?

      # @rbs override
      def read
        sheet = Csv::Sheet.new(@file)
        table = Csv::Table.new(@file, sheet.rows, metric: @metric)
        @file.refuse("there is no row of a variant and a value", hint: HINT) if table.rows.empty?

        cells = table.rows.map { |row| table.cell(row, "value") }
        values = Csv::NumberColumn.new(@file, cells, separator: sheet.separator).values
        observations = table.rows.each_with_index.map { |row, index| observation_of(row, table, values.fetch(index)) }
        check_spelling(observations.map(&:name))
        with_settings(observations, table)
      end

      private

      #: (Csv::Row, Csv::Table, Float) -> Observation
      def observation_of(row, table, value)
        if row.texts.any?(SUMMARY)
          @file.refuse("this row sums up the others, and is no run", line: row.line, hint: "delete it")
        end
        workload = table.cell(row, "workload").text if table.column?("workload")
        Observation.new(name: table.cell(row, "variant").text, workload:, readings: {@metric => value})
      end

      # The other columns that sort a variant's runs into groups become labels. A count of runs or a note does not.
      #: (Array[Observation], Csv::Table) -> Array[Observation]
      def with_settings(observations, table)
        columns = table.other_columns.select { |_, texts| setting?(texts, observations) }
        return observations if columns.empty?

        observations.each_with_index.map do |run, index|
          labels = columns.transform_values { |texts| texts.fetch(index) }
          run.with(labels: labels.merge("variant" => run.name))
        end
      end

      #: (Array[String], Array[Observation]) -> bool
      def setting?(texts, observations)
        groups = observations.zip(texts).uniq { |run, text| [run.workload, run.name, text] }
        texts.none?(&:empty?) && groups.size * 2 <= observations.size
      end

      #: (Array[String]) -> void
      def check_spelling(names)
        spellings = names.uniq.group_by { |name| bare_words(name) }.values.find { |group| group.size > 1 }
        return unless spellings

        quoted = spellings.map { |name| Config::Wording.quote(name) }.join(" and ")
        @file.refuse("#{quoted} differ only in letter case, spaces or the like, so they may be one variant or two",
          hint: "spell them alike, or tell them apart")
      end

      #: (String) -> Array[String]
      def bare_words(name) = name.unicode_normalize(:nfkc).downcase.delete_suffix(".").split
    end
  end
end
