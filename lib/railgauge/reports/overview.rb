# frozen_string_literal: true

module Railgauge
  module Reports
    # The terminal's table for one variant over many workloads: a line for each primary comparison, with peak memory beside it.
    class Overview
      # Beyond this, a table for each workload would scroll the answer away.
      MOST_TABLES = 4 #: Integer
      MEMORY = "peak_rss" #: String
      WIDEST_NAME = 30 #: Integer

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
        title = "#{Text.safe(@variant)} against #{Text.safe(@findings.run.experiment.baseline_of(@variant))}"
        rows = [["", "baseline", "variant", "change", "", "", "peak RSS"], *@findings.workloads.flat_map { |workload| rows_of(workload) }, *geomeans]
        Text.wrap(title) + Grid.new(rows, left: [5]).lines
      end

      private

      #: (Analysis::Summary) -> Array[Array[String]]
      def rows_of(workload)
        all = @findings.comparisons_of(workload.name, @variant)
        memory = all.find { |each| each.metric == MEMORY }&.then { |each| Figures.new(each).change }
        rows = all.select(&:primary).map do |comparison|
          figures = Figures.new(comparison)
          [name(workload.name, comparison.metric), *figures.values, figures.change, figures.interval, comparison.verdict, memory.to_s]
        end
        rows.empty? ? [[name(workload.name, "time"), "", "", "", "", "not measured"]] : rows
      end

      #: () -> Array[Array[String]]
      def geomeans
        all = @findings.geomeans.select { |each| each.variant == @variant }
        memory = all.find { |each| each.metric == MEMORY }&.then { |each| GeomeanSentence.cells(each).first }
        all.select(&:primary).map { |each| [name("geometric mean", each.metric), "", "", *GeomeanSentence.cells(each), each.verdict, memory.to_s] }
      end

      #: (String, String) -> String
      def name(workload, metric)
        text = Text.safe(workload)
        "  #{(text.size > WIDEST_NAME) ? "…#{text[-(WIDEST_NAME - 1)..]}" : text}#{" (#{metric})" unless metric == "time"}"
      end
    end
  end
end
