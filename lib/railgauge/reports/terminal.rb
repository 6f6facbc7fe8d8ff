# frozen_string_literal: true

module Railgauge
  module Reports
    # The report for people: sentences first, then tables, the proof of each setting, and the caveats.
    class Terminal
      # @rbs @findings: Analysis::Findings

      #: (Analysis::Findings) -> void
      def initialize(findings)
        @findings = findings
      end

      #: () -> String
      def to_s
        setups = TerminalParts::SetupList.new(@findings).lines
        fence = Prose::FenceNotes.new(@findings.fencings).lines
        changes = Changes::Lists.new(@findings).to_a.map(&:lines)
        Text.paragraphs([answer, *changes, *tables, *percentiles, setups, counters, legend, fence, caveats])
      end

      private

      #: () -> Experiment
      def experiment = @findings.run.experiment

      #: () -> bool
      def overview? = TerminalParts::Overview.wanted?(@findings)

      # Differences stand apart from the sentences. A word on work that has none does not.
      #: () -> Array[String]
      def answer
        work = Prose::WorkNotes.new(@findings)
        work.lists.any? ? [*headlines, "", *work.lines] : headlines + work.lines
      end

      #: () -> Array[String]
      def headlines = Prose::Headlines.new(@findings).to_a.flat_map { |sentence| Text.wrap(sentence) }

      #: () -> Array[Array[String]]
      def tables
        return overviews if overview?

        variants = experiment.candidates + experiment.loners
        @findings.workloads.product(variants).map do |workload, variant|
          metrics = TerminalParts::VariantTable.new(@findings, workload, variant.name)
          actions = TerminalParts::ActionTable.new(@findings, workload.name, variant.name)
          metrics.lines + actions.lines
        end
      end

      #: () -> Array[Array[String]]
      def overviews = experiment.candidates.map { |variant| TerminalParts::Overview.new(@findings, variant.name).lines }

      # Only where a percentile is the question.
      #: () -> Array[Array[String]]
      def percentiles
        asked = experiment.workloads.select { |one| experiment.asked_of(one).intersect?(Metric::PERCENTILES.keys) }
        tables = asked.flat_map { |workload| @findings.percentiles_on(workload.name) }
        tables.map { |percentiles| Sheets::Percentiles.new(percentiles).lines }
      end

      #: () -> Array[String]
      def counters
        @findings.workloads.flat_map do |workload|
          sheet = Sheets::Counters.new(@findings, workload.name).sheet
          next [] unless sheet

          title = Text.wrap("Extra keys of GC.stat at the end of a trial of #{workload.name}:")
          title + Grid.new([sheet.head, *sheet.body]).lines
        end
      end

      #: () -> Array[String]
      def legend
        sentences = [Prose::Legend.new(@findings).to_s]
        sentences << "The other formats have every metric." if overview?
        Text.wrap(sentences.join(" "), rest: "")
      end

      #: () -> Array[String]
      def caveats = Text.list("Caveats:", @findings.caveat_messages)
    end
  end
end
