# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # The charts of several runs' primary changes over time.
      class HistoryPlots
        TIME_AXIS = "when the run began (UTC)" #: String
        # The name of a line that joins variants of different names.
        ANY_VARIANT = "variant" #: String

        # @rbs @entries: Array[History::Entry]
        # @rbs @margin: Array[Float]

        #: (Array[History::Entry], margin: Float) -> void
        def initialize(entries, margin:)
          @entries = entries
          @margin = ChangeAxis.margin(margin)
        end

        # One for each workload and metric.
        #: () -> Array[Chart[DatedInterval]]
        def all
          with_ratios = @entries.select { |entry| entry.comparison.ratio }
          with_ratios.group_by { |entry| title(entry.comparison) }.map do |title, entries|
            Chart.new(type: "history", title:, x: TIME_AXIS, y: ChangeAxis::TITLE, margin: @margin, rows: rows(entries))
          end
        end

        #: () -> Array[String]
        def line_names = all.flat_map(&:rows).map(&:variant).uniq

        private

        #: (Comparison) -> String
        def title(comparison) = "#{comparison.workload}: #{Figures.label(comparison.metric)}"

        # Where each run has one variant, as a gate's has, they form one line whatever their names.
        #: (Array[History::Entry]) -> Array[DatedInterval]
        def rows(entries)
          names = entries.map { |entry| entry.comparison.variant }.uniq
          one_line = entries.uniq(&:folder).size == entries.size && names.size > 1
          entries.map { |entry| row(entry, one_line ? ANY_VARIANT : entry.comparison.variant) }
        end

        #: (History::Entry, String) -> DatedInterval
        def row(entry, variant)
          comparison = entry.comparison
          ratios = [comparison.ratio, comparison.low, comparison.high]
          change, low, high = ratios.map { |ratio| ChangeAxis.percent(ratio) }
          DatedInterval.new(
            variant:, started_at: entry.started_at.iso8601, change:, low:, high:, verdict: entry.word,
            tone: Ratings::Rating.tone_of(entry.word), run: entry.folder
          )
        end
      end
    end
  end
end
