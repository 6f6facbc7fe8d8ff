# frozen_string_literal: true

module Railgauge
  module Reports
    # One chain of runs, in each format of a history.
    class ChainReport
      # The verdict is that of the total.
      HEAD = ["run", "workload", "variant", "change", "total", "", "verdict"].freeze #: Array[String]
      WORD_COLUMNS = [1, 2, 6].freeze #: Array[Integer]
      BISECT = "This looks for a commit that has most of it:" #: String

      # @rbs @chain: Analysis::Drift::Chain
      # @rbs @sentences: Prose::DriftSentences

      #: (Analysis::Drift::Chain) -> void
      def initialize(chain)
        @chain = chain
        @sentences = Prose::DriftSentences.new(chain)
      end

      # For the terminal.
      #: () -> Array[Array[String]]
      def paragraphs
        answer = @sentences.to_a.flat_map { |sentence| Text.wrap(Text.safe(sentence)) }
        command = @sentences.bisect_command
        answer += [BISECT, "  #{command}"] if command
        [answer, Grid.new([HEAD, *rows], left: WORD_COLUMNS).lines]
      end

      # For the page.
      #: () -> String?
      def section
        command = @sentences.bisect_command
        advice = %(<div class="wide">#{Markup.text("p", BISECT)}#{Markup.text("pre", command)}</div>) if command
        sheet = Sheet.new(head: HEAD, body: rows, word_columns: WORD_COLUMNS, verdict_column: HEAD.size - 1)
        Markup.section("A chain of runs", @sentences.to_a.join(" "), [advice, Markup.table(sheet, style: "sheet wide")])
      end

      # For JSON.
      #: () -> Hash[Symbol, top]
      def fields
        {
          answer: @sentences.to_a.join(" "), workloads: @chain.workloads,
          **@chain.total.to_h.slice(:metric, :baseline, :variant, :ratio, :low, :high, :verdict),
          margin: @chain.margin, passed_at: @chain.passed_at&.folder, bisect: @sentences.bisect_command,
          runs: @chain.steps.map { |step| step_fields(step) }
        }.compact
      end

      private

      #: (Analysis::Drift::Chain::Step) -> Hash[Symbol, top]
      def step_fields(step) = {run: step.link.folder, **step.total.to_h.slice(:workload, :variant, :ratio, :low, :high)}

      #: () -> Array[Array[String]]
      def rows
        @chain.steps.map do |step|
          link = step.link
          total = Figures.new(step.total)
          names = [link.folder, link.workload, link.comparison.variant].map { |name| Text.safe(name) }
          [*names, Figures.new(link.comparison).change, total.change, total.interval, step.total.verdict]
        end
      end
    end
  end
end
