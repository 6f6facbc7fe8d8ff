# frozen_string_literal: true

module Railgauge
  module Reports
    module Comments
      # A table of the actions whose time or count of queries changed, losses first.
      class Actions < Part
        HEAD = ["action", "before", "after", "change in time", "queries"].freeze #: Array[String]
        # For each action. A smaller difference comes from a cache's luck.
        LEAST_QUERIES = 0.5 #: Float

        # One action under one variant.
        class Row < Value
          attr_reader :action #: String
          attr_reader :time #: Comparison
          attr_reader :queries #: Comparison?
          # Whether it is a reason for the verdict.
          attr_reader :blamed #: bool
        end

        # @rbs @rows: Array[Row]

        #: (Integer) -> Array[String]
        def blocks(most)
          return [] if rows.empty?

          body = rows.first(most).map { |row| cells(row) }
          table = MarkdownSyntax.table(Sheet.new(head: HEAD, body:)).to_s
          [title("Actions that changed", shown: body.size, of: rows.size), table]
        end

        private

        #: () -> Array[Row]
        def rows
          @rows ||= findings.verdicts.flat_map { |overall| rows_of(overall) }.sort_by.with_index do |row, index|
            [row.blamed ? 0 : 1, row.time.worse? ? 0 : 1, -row.time.difference.abs, index]
          end
        end

        #: (Analysis::Verdicts::Overall) -> Array[Row]
        def rows_of(overall)
          blamed = (overall.broken_guards + overall.likely_losses).filter_map(&:action)
          findings.actions_on(overall.workload).filter_map do |figures|
            time = figures.comparison_of(overall.variant, "time")
            next unless time

            queries = figures.comparison_of(overall.variant, "queries")
            row = Row.new(action: figures.action, time:, queries:, blamed: blamed.include?(figures.action))
            row if row.blamed || other_count?(queries) || explains?(time, overall)
          end
        end

        #: (Comparison?) -> bool
        def other_count?(queries) = !queries.nil? && queries.changed? && queries.difference.abs >= LEAST_QUERIES

        # Among many actions some seem to change by chance, so one counts only where the whole has changed too.
        #: (Comparison, Analysis::Verdicts::Overall) -> bool
        def explains?(time, overall) = time.changed? && overall.primary.any?(&:changed?)

        #: (Row) -> Array[String]
        def cells(row)
          figures = Figures.new(row.time)
          label = action_label(row.action, workload: row.time.workload, variant: row.time.variant)
          [label, *figures.values, figures.change_with_interval, counts(row.queries)]
        end

        #: (Comparison?) -> String
        def counts(queries)
          return "" unless queries

          [queries.baseline_value, queries.variant_value].map { |count| format("%g", count.round(1)) }.uniq.join(" to ")
        end
      end
    end
  end
end
