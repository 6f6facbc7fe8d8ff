# frozen_string_literal: true

require "time"

module Railgauge
  module Reports
    # The primary comparisons of several runs, oldest first, and what those that chain add up to.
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
      UNCHAINED = "Runs that are in no chain" #: String

      # @rbs @entries: Array[Entry]
      # @rbs @latest: Analysis::Findings
      # @rbs @chains: Array[Analysis::Drift::Chain]

      # Takes findings by the name of their folder.
      #: (Hash[String, Analysis::Findings]) -> void
      def initialize(runs)
        entries = runs.flat_map { |folder, findings| entries_of(folder, findings) }
        raise InputError, "these runs have no comparison" if entries.empty?

        @entries = entries.sort_by.with_index { |entry, index| [entry.started_at, entry.folder, index] }
        @latest = runs.fetch(@entries.fetch(-1).folder)
        links = @entries.map(&:folder).uniq.flat_map { |folder| Analysis::Drift::Link.all(folder, runs.fetch(folder)) }
        @chains = Analysis::Drift::Chains.new(links).to_a.partition(&:drifted?).flatten
      end

      #: () -> String
      def terminal
        of_chains = @chains.flat_map { |chain| ChainReport.new(chain).paragraphs }
        Text.paragraphs([*of_chains, unchained_lines])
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
        chains = @chains.map { |chain| ChainReport.new(chain).fields }
        apart = unchained.map do |entry|
          {run: entry.folder, **entry.comparison.to_h.slice(:workload, :variant, :metric)}
        end
        Json.text({format: Json::FORMAT, comparisons:, chains:, unchained: apart})
      end

      #: () -> String
      def html
        plots = Charts::HistoryPlots.new(@entries, margin: @latest.run.experiment.margin)
        note = "Each is against its own run's baseline. The band is the latest run's margin."
        charts = Markup.section("Primary comparisons", note, plots.all.map { |chart| Markup.figure(chart) })
        table = Markup.section("Runs, the latest first", nil, [Markup.table(sheet_of(@entries), style: "sheet wide")])
        parts = [header, *@chains.map { |chain| ChainReport.new(chain).section }, unchained_section, charts, table]
        Document.page_with_charts(title: "History", parts:, variants: plots.line_names)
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
        drifts = @chains.select(&:drifted?).map { |chain| Prose::DriftSentences.new(chain).to_a.fetch(0) }
        "<header>#{heading}#{drifts.map { |drift| Markup.text("p", drift, "answer") }.join}#{answer}</header>"
      end

      #: () -> Array[Entry]
      def unchained
        links_by_folder = @chains.flat_map(&:links).group_by(&:folder)
        @entries.reject { |entry| links_by_folder.fetch(entry.folder, []).map(&:comparison).include?(entry.comparison) }
      end

      #: () -> Array[String]
      def unchained_lines
        rows = unchained.map { |entry| row(entry).map { |cell| Text.safe(cell) } }
        rows.empty? ? [] : ["#{UNCHAINED}:", *Grid.new([HEAD, *rows], left: WORD_COLUMNS).lines]
      end

      # Without any chain, it would repeat the table of all runs.
      #: () -> String?
      def unchained_section
        return if @chains.empty? || unchained.empty?

        Markup.section(UNCHAINED, nil, [Markup.table(sheet_of(unchained), style: "sheet wide")])
      end

      #: (Array[Entry]) -> Sheet
      def sheet_of(entries)
        latest_first = entries.group_by(&:folder).values.reverse.flatten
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
