# frozen_string_literal: true

module Railgauge
  module Reports
    # The report as one page: the answer, the changes, each workload's own readings, and the evidence.
    class Html
      # @rbs @findings: Analysis::Findings

      #: (Analysis::Findings) -> void
      def initialize(findings)
        @findings = findings
      end

      #: () -> String
      def to_s
        workload_sections = HtmlWorkloadSections.new(@findings).to_a
        parts = [header, changes, *workload_sections, all_figures, setups, fence, caveats, how_to_repeat]
        Document.page_with_charts(title: experiment.name, parts:, variants: experiment.variants.map(&:name))
      end

      private

      #: () -> Experiment
      def experiment = @findings.run.experiment

      #: () -> String
      def header
        first, *rest = Prose::Headlines.new(@findings).to_a
        name = Markup.text("p", experiment.name, "name")
        headline = Markup.text("h1", first || experiment.name)
        answers = rest.map { |sentence| Markup.text("p", sentence, "answer") }
        "<header>#{name}#{headline}#{answers.join}#{work}#{what_changed}#{warning}#{fence_warning}</header>"
      end

      #: () -> String
      def work
        notes = Prose::WorkNotes.new(@findings)
        remark = Markup.text("p", notes.sentences.join(" "), "work") if notes.sentences.any?
        [*notes.lists.map { |list| Markup.differences(list) }, *remark].join
      end

      #: () -> String
      def what_changed = Changes::Lists.new(@findings).to_a.map { |list| Markup.differences(list, "traced") }.join

      #: () -> String?
      def warning
        count = @findings.caveat_messages.size
        return if count.zero?

        verb = (count == 1) ? "bears" : "bear"
        %(<p class="warning"><a href="#caveats">#{Numbers.count(count, "caveat")}</a> #{verb} on this result.</p>)
      end

      #: () -> String?
      def fence_warning
        count = @findings.fencings.sum { |fencing| fencing.refused.size }
        return if count.zero?

        %(<p class="warning">The fence refused <a href="#fence">#{Numbers.count(count, "target")}</a>.</p>)
      end

      # The legend follows the charts, which belong on the first screen.
      #: () -> String?
      def changes
        curves = @findings.workloads.filter_map { |workload| Charts::MemoryPlots.new(@findings, workload).growth }
        forests = Charts::Forests.new(@findings).primary
        legend = Prose::Legend.new(@findings).to_s
        footnote = forests.any? ? "#{legend} The band is the usual margin." : legend
        Markup.section("Changes", nil, (curves + forests).map { |chart| Markup.figure(chart) }, footnote:)
      end

      #: () -> String?
      def all_figures = Markup.section("All figures", nil, @findings.workloads.map { |workload| figures_of(workload) })

      # Folded away, unless the workload is the only one.
      #: (Analysis::Summary) -> String?
      def figures_of(workload)
        ratings = Ratings::VariantRatings.on(@findings, workload.name)
        sheet = Sheets::Comparisons.new(workload, ratings).sheet || Sheets::Means.new(@findings, workload).sheet
        return unless sheet

        summary = Markup.text("summary", Prose::Caption.new(@findings, workload).to_s)
        %(<details class="wide"#{" open" if @findings.workloads.one?}>#{summary}#{Markup.table(sheet)}</details>)
      end

      #: () -> String?
      def setups
        settings = Sheets::Setups.new(@findings)
        Markup.section(settings.title, nil, [Markup.table(settings.sheet, style: "sheet wide prose")])
      end

      #: () -> String?
      def fence = Markup.fence_section(Prose::FenceNotes.new(@findings.fencings))

      #: () -> String?
      def caveats = Markup.section("Caveats", nil, [Markup.list(@findings.caveat_messages, id: "caveats")])

      #: () -> String?
      def how_to_repeat
        provenance = Prose::Provenance.new(@findings)
        command = provenance.command || "This run did not record its command."
        Markup.section("To repeat this run", provenance.machine, [Markup.text("pre", command, "wide")])
      end
    end
  end
end
