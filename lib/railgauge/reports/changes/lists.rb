# frozen_string_literal: true

module Railgauge
  module Reports
    module Changes
      # What the changes between revisions did, cut to what a reader can take in: their queries, and their lines.
      class Lists
        # Under a title. Each item has a label, and perhaps some lines of detail.
        class List < Value
          defaults items: [], rest: nil

          attr_reader :title #: String
          attr_reader :items #: Array[Prose::DifferenceList::Item]
          # On the items that are left out.
          attr_reader :rest #: String?

          # For a terminal.
          #: () -> Array[String]
          def lines
            item_lines = items.flat_map do |item|
              details = item.lines.flat_map { |line| Text.wrap(line, first: "    ", rest: "      ") }
              Text.wrap(item.label, first: "  ", rest: "    ") + details
            end
            Text.wrap(title) + item_lines + Text.wrap(rest.to_s, first: "  ")
          end
        end

        MOST_ACTIONS = 5 #: Integer
        MOST_QUERIES = 3 #: Integer
        MOST_FILES = 8 #: Integer

        # @rbs @findings: Analysis::Findings

        #: (Analysis::Findings) -> void
        def initialize(findings)
          @findings = findings
        end

        #: () -> Array[List]
        def to_a
          queries = @findings.action_queries.group_by { |action| [action.workload, action.variant] }.values
          lines = @findings.changed_lines.group_by(&:variant).values
          queries.map { |actions| of_queries(actions) } + lines.map { |files| of_lines(files) }
        end

        private

        #: (Array[ActionQueries]) -> List
        def of_queries(actions)
          first = actions.fetch(0)
          baseline = @findings.run.experiment.baseline_of(first.variant)
          List.new(
            title: "Queries that changed from #{baseline} to #{first.variant} on #{first.workload}:",
            items: actions.first(MOST_ACTIONS).map { |action| item(Wording.action(action), queries_of(action)) },
            rest: rest(actions.size - MOST_ACTIONS, "action")
          )
        end

        #: (ActionQueries) -> Array[String]
        def queries_of(action)
          shown = action.changes.first(MOST_QUERIES).map do |change|
            sign = change.difference.positive? ? "+" : "-"
            place = change.place ? "at #{change.place}" : "from a library"
            "#{sign} #{Wording.counts(change)} #{place}: #{Wording.sql(change)}"
          end
          [*shown, rest(action.changes.size - MOST_QUERIES, "change")].compact
        end

        #: (Array[ChangedLines]) -> List
        def of_lines(files)
          missing = files.select { |file| file.missed.any? }.sort_by { |file| [-file.missed.size, file.file] }
          List.new(
            title: title_of_lines(files),
            items: missing.first(MOST_FILES).map { |file| item(missed_in(file), []) },
            rest: rest(missing.size - MOST_FILES, "file")
          )
        end

        #: (ChangedLines) -> String
        def missed_in(file) = [Wording.missed(file), Wording.ways(file)].compact.join(" · ")

        #: (Array[ChangedLines]) -> String
        def title_of_lines(files)
          variant = files.fetch(0).variant
          ran = files.sum { |file| file.ran.size }
          missed = files.sum { |file| file.missed.size }
          return "#{Numbers.count(ran, "changed line")} of #{variant} ran, and none was missed." if missed.zero?
          return "#{Numbers.count(missed, "changed line")} of #{variant} did not run:" if ran.zero?

          "#{ran} of the #{Numbers.count(ran + missed, "changed line")} of #{variant} ran. These did not:"
        end

        #: (String, Array[String]) -> Prose::DifferenceList::Item
        def item(label, lines) = Prose::DifferenceList::Item.new(label:, lines:)

        #: (Integer, String) -> String?
        def rest(count, noun) = ("The JSON has #{Numbers.count(count, "more #{noun}")}." if count.positive?)
      end
    end
  end
end
