# frozen_string_literal: true

module Railgauge
  module Reports
    module TerminalParts
      # The table for one variant over many workloads: a line for each primary comparison, with peak memory beside it.
      class Overview
        # Beyond this, a table for each workload would scroll the answer away.
        MOST_TABLES = 4 #: Integer
        MEMORY_METRIC = "peak_rss" #: String
        WIDEST_NAME = 30 #: Integer
        MOST_NOTES = 10 #: Integer
        HEAD = ["", "baseline", "variant", "change", "", "", "peak RSS"].freeze #: Array[String]
        VERDICT_COLUMN = 5 #: Integer

        # @rbs @findings: Analysis::Findings
        # @rbs @variant: String

        #: (Analysis::Findings) -> bool
        def self.wanted?(findings) = findings.workloads.size > MOST_TABLES && findings.run.experiment.loners.empty?

        #: (Analysis::Findings, String) -> void
        def initialize(findings, variant)
          @findings = findings
          @variant = variant
        end

        #: () -> Array[String]
        def lines
          title = "#{@variant} against #{@findings.run.experiment.baseline_of(@variant)}"
          rows = @findings.workloads.flat_map { |workload| workload_rows(workload.name) }
          Text.wrap(title) + Grid.new([HEAD, *rows, *geomean_rows], left: [VERDICT_COLUMN]).lines + notes
        end

        private

        # What a line of the table cannot tell.
        #: () -> Array[String]
        def notes
          all = @findings.run.experiment.workloads.filter_map { |workload| note_on(workload) }
          shown = all.first(MOST_NOTES)
          shown << "The JSON has the reasons of #{all.size - MOST_NOTES} more." if all.size > MOST_NOTES
          shown.flat_map { |note| Text.wrap(note, first: "  - ", rest: "    ") }
        end

        #: (Workload) -> String?
        def note_on(workload)
          overall = @findings.verdict_of(workload.name, @variant)
          objections = overall ? Prose::Objections.new(@findings, overall, workload).to_a : [] #: Array[String]
          "On #{workload.name}, #{objections.join(", and ")}." if objections.any?
        end

        #: (String) -> Array[Array[String]]
        def workload_rows(workload)
          comparisons = @findings.comparisons_of(workload, @variant)
          return [[label(workload, "time"), "", "", "", "", "not measured"]] if comparisons.none?(&:primary)

          memory = comparisons.find { |comparison| comparison.metric == MEMORY_METRIC }
          memory_change = memory ? Figures.new(memory).change : ""
          comparisons.select(&:primary).map do |comparison|
            figures = Figures.new(comparison)
            name = label(workload, comparison.metric)
            word = Ratings::Words.of(@findings, comparison)
            [name, *figures.values, figures.change, figures.interval, word, memory_change]
          end
        end

        #: () -> Array[Array[String]]
        def geomean_rows
          geomeans = @findings.geomeans.select { |geomean| geomean.variant == @variant }
          memory = geomeans.find { |geomean| geomean.metric == MEMORY_METRIC }
          memory_change = memory ? GeomeanFigures.new(memory).change : ""
          geomeans.select(&:primary).map do |geomean|
            figures = GeomeanFigures.new(geomean)
            name = label("geometric mean", geomean.metric)
            word = Ratings::Words.of_geomean(@findings, geomean)
            [name, "", "", figures.change, figures.interval, word, memory_change]
          end
        end

        #: (String, String) -> String
        def label(subject, metric)
          name = Text.truncate_start(Text.safe(subject), WIDEST_NAME)
          (metric == "time") ? "  #{name}" : "  #{name} (#{metric})"
        end
      end
    end
  end
end
