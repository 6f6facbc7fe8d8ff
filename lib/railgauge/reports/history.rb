# frozen_string_literal: true

module Railgauge
  module Reports
    # The primary comparisons of several runs, oldest first. Each ratio is against its own run's baseline.
    class History
      # One comparison, and the run that it is from.
      class Entry < Value
        attr_reader :started_at #: String
        attr_reader :folder #: String
        attr_reader :comparison #: Comparison
      end

      HEAD = ["when (UTC)", "run", "workload", "variant", "metric", "change"].freeze #: Array[String]
      WORD_COLUMNS = [1, 2, 3, 4, 7].freeze #: Array[Integer]
      TIME_AXIS = "when the run began (UTC)" #: String
      # Of a time such as "2000-01-01T00:00".
      MINUTE_LENGTH = 16 #: Integer
      # The name of a line that joins variants of different names.
      ANY_VARIANT = "variant" #: String

      # @rbs @entries: Array[Entry]
      # @rbs @margin: Array[Float]

      # Takes findings by the name of their folder.
      #: (Hash[String, Analysis::Findings]) -> void
      def initialize(runs)
        entries = runs.flat_map { |folder, findings| entries_of(folder, findings) }
        raise InputError, "these runs have no comparison" if entries.empty?

        @entries = entries.sort_by { |entry| [entry.started_at, entry.folder] }
        @margin = Charts::ChangeAxis.margin(runs.values.fetch(-1).run.experiment)
      end

      #: () -> String
      def terminal
        rows = @entries.map { |entry| terminal_row(entry) }
        "#{Grid.new([HEAD, *rows], left: WORD_COLUMNS).lines.join("\n")}\n"
      end

      #: () -> String
      def json
        comparisons = @entries.map do |entry|
          {run: entry.folder, started_at: entry.started_at}.merge(entry.comparison.to_h.slice(*Json::COMPARISON_FIELDS))
        end
        Json.text({format: Json::FORMAT, comparisons:})
      end

      #: () -> String
      def html
        heading = Markup.text("h1", "Changes over #{Numbers.count(@entries.uniq(&:folder).size, "run")}")
        note = "Each is against its own run's baseline. The band is the margin."
        section = Markup.section("Primary comparisons", note, charts.map { |chart| Markup.figure(chart) })
        line_names = variants(@entries) | [ANY_VARIANT]
        Document.page_with_charts(title: "History", parts: [heading, section], variants: line_names)
      end

      private

      #: (String, Analysis::Findings) -> Array[Entry]
      def entries_of(folder, findings)
        started_at = findings.run.rounds.filter_map(&:started_at).min
        raise InputError, "#{folder} has no measured round, so it has no place in time" unless started_at

        findings.comparisons.select(&:primary).map { |comparison| Entry.new(started_at:, folder:, comparison:) }
      end

      #: (Array[Entry]) -> Array[String]
      def variants(entries) = entries.map { |entry| entry.comparison.variant }.uniq

      #: (Entry) -> Array[String]
      def terminal_row(entry)
        comparison = entry.comparison
        figures = Figures.new(comparison)
        minute = entry.started_at[0, MINUTE_LENGTH].to_s.tr("T", " ")
        names = [entry.folder, comparison.workload, comparison.variant, comparison.metric]
        [minute, *names, figures.change, figures.interval, comparison.verdict].map { |cell| Text.safe(cell) }
      end

      # One for each workload and metric.
      #: () -> Array[Chart[Charts::DatedInterval]]
      def charts
        with_ratios = @entries.select { |entry| entry.comparison.ratio }
        with_ratios.group_by { |entry| chart_title(entry.comparison) }.map do |title, entries|
          rows = chart_rows(entries)
          Chart.new(type: "history", title:, x: TIME_AXIS, y: Charts::ChangeAxis::TITLE, margin: @margin, rows:)
        end
      end

      #: (Comparison) -> String
      def chart_title(comparison) = "#{comparison.workload}: #{Figures.label(comparison.metric)}"

      # Where each run has one variant, as a gate's has, they form one line whatever their names.
      #: (Array[Entry]) -> Array[Charts::DatedInterval]
      def chart_rows(entries)
        one_line = entries.uniq(&:folder).size == entries.size && variants(entries).size > 1
        entries.map { |entry| chart_row(entry, one_line ? ANY_VARIANT : entry.comparison.variant) }
      end

      #: (Entry, String) -> Charts::DatedInterval
      def chart_row(entry, variant)
        comparison = entry.comparison
        ratios = [comparison.ratio, comparison.low, comparison.high]
        change, low, high = ratios.map { |ratio| Charts::ChangeAxis.percent(ratio) }
        Charts::DatedInterval.new(
          variant:, started_at: entry.started_at, change:, low:, high:, verdict: comparison.verdict, run: entry.folder
        )
      end
    end
  end
end
