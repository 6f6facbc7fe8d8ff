# frozen_string_literal: true

require "time"

module Railgauge
  module Reports
    # The primary comparisons of several runs, oldest first. Each ratio is against its own run's baseline.
    class History
      # One comparison, and the run that it is from.
      class Entry < Value
        attr_reader :started_at #: Time
        attr_reader :folder #: String
        attr_reader :comparison #: Comparison
        attr_reader :overall #: Analysis::Verdicts::Overall
        # As its run's own report shows it.
        attr_reader :word #: String

        #: () -> String
        def minute = started_at.strftime("%Y-%m-%d %H:%M")
      end

      HEAD = ["when (UTC)", "run", "workload", "variant", "metric", "change", "", "verdict"].freeze #: Array[String]
      WORD_COLUMNS = [1, 2, 3, 4, 7].freeze #: Array[Integer]

      # @rbs @entries: Array[Entry]
      # @rbs @latest: Analysis::Findings

      # Takes findings by the name of their folder.
      #: (Hash[String, Analysis::Findings]) -> void
      def initialize(runs)
        entries = runs.flat_map { |folder, findings| entries_of(folder, findings) }
        raise InputError, "these runs have no comparison" if entries.empty?

        @entries = entries.sort_by.with_index { |entry, index| [entry.started_at, entry.folder, index] }
        @latest = runs.fetch(@entries.fetch(-1).folder)
      end

      #: () -> String
      def terminal
        rows = @entries.map { |entry| row(entry).map { |cell| Text.safe(cell) } }
        "#{Grid.new([HEAD, *rows], left: WORD_COLUMNS).lines.join("\n")}\n"
      end

      #: () -> String
      def json
        comparisons = @entries.map do |entry|
          {
            run: entry.folder, started_at: entry.started_at.iso8601,
            **entry.comparison.to_h.slice(*Json::COMPARISON_FIELDS),
            overall: entry.overall.verdict, reasons: entry.overall.reasons
          }
        end
        Json.text({format: Json::FORMAT, comparisons:})
      end

      #: () -> String
      def html
        plots = Charts::HistoryPlots.new(@entries, margin: @latest.run.experiment.margin)
        note = "Each is against its own run's baseline. The band is the latest run's margin."
        charts = Markup.section("Primary comparisons", note, plots.all.map { |chart| Markup.figure(chart) })
        table = Markup.section("Runs, the latest first", nil, [Markup.table(sheet, style: "sheet wide")])
        Document.page_with_charts(title: "History", parts: [header, charts, table], variants: plots.line_names)
      end

      private

      #: (String, Analysis::Findings) -> Array[Entry]
      def entries_of(folder, findings)
        started_at = start_of(folder, findings.run)
        findings.verdicts.flat_map do |overall|
          Ratings::VariantRatings.new(findings, overall).primary.map do |rating|
            Entry.new(started_at:, folder:, comparison: rating.comparison, overall:, word: rating.word)
          end
        end
      end

      #: (String, Run) -> Time
      def start_of(folder, run)
        first = run.rounds.filter_map(&:started_at).map { |text| Time.iso8601(text).utc }.min
        first || raise(InputError, "#{folder} has no measured round, so it has no place in time")
      rescue ArgumentError
        raise InputError, "#{folder} has a round whose start is no time, so it has no place in time"
      end

      #: () -> String
      def header
        heading = Markup.text("h1", "Changes over #{Numbers.count(@entries.uniq(&:folder).size, "run")}")
        last = @entries.fetch(-1)
        opening = Prose::Headlines.new(@latest).to_a.first
        answer = Markup.text("p", "The latest is #{last.folder}, of #{last.minute} UTC. #{opening}", "answer")
        "<header>#{heading}#{answer}</header>"
      end

      #: () -> Sheet
      def sheet
        latest_first = @entries.group_by(&:folder).values.reverse.flatten
        body = latest_first.map { |entry| row(entry) }
        Sheet.new(head: HEAD, body:, word_columns: WORD_COLUMNS, verdict_column: HEAD.size - 1)
      end

      #: (Entry) -> Array[String]
      def row(entry)
        comparison = entry.comparison
        figures = Figures.new(comparison)
        names = [entry.folder, comparison.workload, comparison.variant, comparison.metric]
        [entry.minute, *names, figures.change, figures.interval, entry.word]
      end
    end
  end
end
