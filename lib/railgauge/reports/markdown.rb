# frozen_string_literal: true

module Railgauge
  module Reports
    # The report for a pull request or a ticket: the answer, the set-up, then a section for each workload with a table for each malloc.
    class Markdown
      SPECIAL = /[\\`*_\[\]|~$#]|(?<=:)(?=\/\/)|(?<=www)(?=\.)|\A(?=[-+=]|\d+[.)] )/ #: Regexp
      ENTITIES = {"&" => "&amp;", "<" => "&lt;", ">" => "&gt;", "@" => "&#64;"}.freeze #: Hash[String, String]

      # Pictures by file name, filled by `to_s`.
      attr_reader :charts #: Hash[String, String]

      # @rbs @findings: Analysis::Findings
      # @rbs @sheets: Sheets
      # @rbs @prefix: String?

      # `charts` starts the names of the pictures' files. Without it there are none.
      #: (Analysis::Findings, ?charts: String?) -> void
      def initialize(findings, charts: nil)
        @findings = findings
        @sheets = Sheets.new(findings)
        @prefix = charts&.gsub(/[^\w-]+/, "-")
        @charts = {}
      end

      #: () -> String
      def to_s
        charts.clear
        blocks = [
          "# #{text(@findings.run.experiment.name)}", list(Headlines.new(@findings).to_a), *Forests.new(@findings).primary.map { |chart| picture(chart) }, *caveats, *set_up,
          *@findings.workloads.flat_map { |workload| section(workload) }
        ]
        "#{blocks.compact.reject(&:empty?).join("\n\n")}\n"
      end

      private

      #: (String) -> String
      def text(words) = Text.safe(words).gsub(SPECIAL) { |found| found.empty? ? "\0" : "\\#{found}" }.gsub(/[&<>@]/, ENTITIES).gsub(/\0(\d*)/) { "#{Regexp.last_match(1)}\\" }

      #: (Array[String]) -> String
      def list(sentences) = sentences.one? ? text(sentences.fetch(0)) : sentences.map { |sentence| "- #{text(sentence)}" }.join("\n")

      #: () -> Array[String]
      def caveats = @findings.caveats.empty? ? [] : ["## Caveats", list(@findings.caveat_messages)]

      #: () -> Array[String?]
      def set_up = ["## Set-up", text("#{@sheets.machine}. #{Legend.of(@findings)}".strip), table(@sheets.setups), @sheets.command&.then { |line| "    #{line}" }]

      #: (Analysis::Summary) -> Array[String?]
      def section(workload)
        comparisons = @findings.comparisons.select { |each| each.workload == workload.name }
        by_malloc = comparisons.group_by { |each| workload.pilot&.setups&.dig(each.variant, "malloc") }
        tables = by_malloc.flat_map { |malloc, own| [("### #{text(malloc.to_s.sub(/\Asystem\z/, "system malloc"))}" if malloc && by_malloc.size > 1), *compared(workload, own)] }
        plots = Plots.new(@findings, workload)
        ["## #{text(workload.name)}", text(Caption.new(@findings, workload).to_s), *(tables.empty? ? [table(@sheets.means(workload))] : tables), (picture(plots.memory || plots.distribution) if @prefix)]
      end

      # GitHub folds the exploratory ones away.
      #: (Analysis::Summary, Array[Comparison]) -> Array[String?]
      def compared(workload, comparisons)
        primary, others = comparisons.partition(&:primary).map { |some| table(@sheets.comparisons(workload, some)) }
        [primary, others && "<details><summary>Exploratory metrics</summary>\n\n#{others}\n\n</details>"]
      end

      #: (Array[Array[String]]) -> String?
      def table(rows)
        head, *body = rows
        return unless head

        rule = head.each_with_index.map { |name, index| (index.zero? || Markup::WORDS.include?(name)) ? "---" : "---:" }
        # Figures need no escaping, and read better without it.
        cells = [head, *body].map { |row| row.map { |cell| cell.match?(/\A(?:\[[-+\d., ]+\]|[-+]?[\d.,]+ ?(?:%|[µa-zA-Z\/]+)?)\z/) ? cell : text(cell) } }
        cells.insert(1, rule).map { |row| "| #{row.join(" | ")} |" }.join("\n")
      end

      #: (Chart?) -> String?
      def picture(chart)
        return unless chart && @prefix

        name = "#{@prefix}-#{charts.size + 1}.svg"
        charts[name] = Svg.new(chart).to_s
        "![#{text(chart.title)}](#{name})"
      end
    end
  end
end
