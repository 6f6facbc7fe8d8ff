# frozen_string_literal: true

module Railgauge
  module Reports
    module Comments
      # The queries that an action sends more or less often, each with its line and its SQL. The largest rise is first.
      class Queries < Part
        WIDEST_PLACE = 60 #: Integer

        #: (Integer) -> Array[String]
        def blocks(most)
          changes = findings.query_changes.sort_by.with_index do |change, index|
            [change.difference.positive? ? 0 : 1, -change.difference.abs, index]
          end
          groups = changes.group_by { |change| cause_of(change) }.values
          titled_list("Queries that changed", groups, most) { |group| "#{summary(group)}: #{sql(group.fetch(0))}" }
        end

        private

        # One line of a shared partial changes many actions alike, and would crowd all else out.
        #: (QueryChange) -> Array[String | bool | nil]
        def cause_of(change) = [change.workload, change.variant, change.sql, change.place, change.difference.positive?]

        #: (Array[QueryChange]) -> String
        def summary(group)
          change = group.fetch(0)
          others = " (and in #{Numbers.count(group.size - 1, "more action")})" unless group.one?
          label = action_label(change.action, workload: change.workload, variant: change.variant)
          place = change.place
          source = ", at #{name_as_code(place, WIDEST_PLACE)}" if place
          "#{MarkdownSyntax.text(label)}, from #{Changes::Wording.counts(change)} times#{others}#{source}"
        end

        #: (QueryChange) -> String
        def sql(change) = MarkdownSyntax.code(cut(Changes::Wording.sql(change), Changes::Wording::WIDEST_SQL))
      end
    end
  end
end
