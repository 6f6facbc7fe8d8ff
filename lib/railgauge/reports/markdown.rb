# frozen_string_literal: true

module Railgauge
  module Reports
    # The whole report for a ticket or a CI's summary: the answer, the set-up, then a section for each workload.
    class Markdown
      # Pictures by file name, filled by `to_s`.
      attr_reader :charts #: Hash[String, String]

      # @rbs @findings: Analysis::Findings
      # @rbs @prefix: String?

      # `charts` starts the names of the pictures' files. Without it there are none.
      #: (Analysis::Findings, ?charts: String?) -> void
      def initialize(findings, charts: nil)
        @findings = findings
        @prefix = charts&.gsub(/[^\w-]+/, "-")
        @charts = {}
      end

      #: () -> String
      def to_s
        charts.clear
        blocks = answer + caveats + fence + set_up + @findings.workloads.flat_map { |workload| section(workload) }
        "#{blocks.compact.reject(&:empty?).join("\n\n")}\n"
      end

      private

      #: () -> Array[String?]
      def answer
        title = MarkdownSyntax.heading(1, @findings.run.experiment.name)
        [title, MarkdownSyntax.list(Prose::Headlines.new(@findings).to_a), *work, *changes, *forests]
      end

      #: () -> Array[String?]
      def work
        notes = Prose::WorkNotes.new(@findings)
        [*notes.lists.flat_map { |list| differences(list) }, MarkdownSyntax.text(notes.sentences.join(" "))]
      end

      #: () -> Array[String]
      def changes = Changes::Lists.new(@findings).to_a.flat_map { |list| differences(list) }

      #: (Prose::DifferenceList | Changes::Lists::List) -> Array[String]
      def differences(list)
        items = list.items.flat_map { |item| [MarkdownSyntax.text(item.label), MarkdownSyntax.diff(item.lines)] }
        ["**#{MarkdownSyntax.text(list.title)}**", *items, MarkdownSyntax.text(list.rest.to_s)]
      end

      #: () -> Array[String?]
      def caveats
        return [] if @findings.caveats.empty?

        ["## Caveats", MarkdownSyntax.list(@findings.caveat_messages)]
      end

      #: () -> Array[String?]
      def fence
        notes = Prose::FenceNotes.new(@findings.fencings)
        return [] if notes.guards.empty?

        refusals = notes.lists.flat_map do |list|
          [MarkdownSyntax.text(list.title), MarkdownSyntax.bullets(list.items), MarkdownSyntax.text(list.advice)]
        end
        ["## Fence", *notes.guards.map { |sentence| MarkdownSyntax.text(sentence) }, *refusals]
      end

      #: () -> Array[String?]
      def set_up
        provenance = Prose::Provenance.new(@findings)
        circumstances = "#{provenance.machine}. #{Prose::Legend.new(@findings)}".strip
        code_block = MarkdownSyntax.block([provenance.command].compact)
        setups = MarkdownSyntax.table(Sheets::Setups.new(@findings).sheet)
        ["## Set-up", MarkdownSyntax.text(circumstances), setups, code_block]
      end

      #: (Analysis::Summary) -> Array[String?]
      def section(workload)
        caption = MarkdownSyntax.text(Prose::Caption.new(@findings, workload).to_s)
        details = [percentiles(workload), actions(workload), curves(workload)]
        [MarkdownSyntax.heading(2, workload.name), caption, *tables(workload), *details]
      end

      #: (Analysis::Summary) -> String?
      def percentiles(workload)
        tables = Sheets::Percentiles.on(@findings, workload.name).map { |sheet| MarkdownSyntax.table(sheet) }
        folded("Percentiles", tables.join("\n\n")) if tables.any?
      end

      #: (Analysis::Summary) -> String?
      def actions(workload)
        sheet = Sheets::Actions.new(@findings, workload.name).sheet
        folded("Where the time goes, by action", MarkdownSyntax.table(sheet))
      end

      # Each malloc has its own.
      #: (Analysis::Summary) -> Array[String?]
      def tables(workload)
        ratings = Ratings::VariantRatings.on(@findings, workload.name)
        return [MarkdownSyntax.table(Sheets::Means.new(@findings, workload).sheet)] if ratings.empty?

        by_malloc = ratings.group_by { |rating| malloc_of(workload, rating.comparison.variant) }
        by_malloc.flat_map do |malloc, own|
          heading = MarkdownSyntax.heading(3, malloc) if malloc && by_malloc.size > 1
          [heading, *comparison_tables(workload, own)]
        end
      end

      #: (Analysis::Summary, String) -> String?
      def malloc_of(workload, variant)
        setup = workload.pilot&.setup_of(variant)
        Prose::SetupLine.new(setup).malloc if setup
      end

      #: (Analysis::Summary, Array[Ratings::Rating]) -> Array[String?]
      def comparison_tables(workload, ratings)
        leads, deciding = ratings.partition { |rating| rating.role == :exploratory }
        [comparison_table(workload, deciding), folded("Exploratory metrics", comparison_table(workload, leads))]
      end

      # GitHub shows only the summary, until it is clicked.
      #: (String, String?) -> String?
      def folded(summary, table)
        "<details><summary>#{summary}</summary>\n\n#{table}\n\n</details>" if table
      end

      #: (Analysis::Summary, Array[Ratings::Rating]) -> String?
      def comparison_table(workload, ratings) = MarkdownSyntax.table(Sheets::Comparisons.new(workload, ratings).sheet)

      #: () -> Array[String]
      def forests
        return [] unless @prefix

        Charts::Forests.new(@findings).primary.map { |chart| add_picture(Svg::Forest.new(chart)) }
      end

      #: (Analysis::Summary) -> String?
      def curves(workload)
        return unless @prefix

        chart = Charts::MemoryPlots.new(@findings, workload).growth
        chart ||= Charts::TimePlots.new(@findings, workload).distribution
        add_picture(Svg::Curves.new(chart)) if chart
      end

      # Gives the Markdown that shows it.
      #: (Svg::Forest | Svg::Curves) -> String
      def add_picture(picture)
        file = "#{@prefix}-#{charts.size + 1}.svg"
        charts[file] = picture.to_s
        "![#{MarkdownSyntax.text(picture.title)}](#{file})"
      end
    end
  end
end
