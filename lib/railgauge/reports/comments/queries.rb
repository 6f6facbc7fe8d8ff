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
          titled_list("Queries that changed", changes, most) { |change| "#{summary(change)}: #{sql(change)}" }
        end

        private

        #: (QueryChange) -> String
        def summary(change)
          label = action_label(change.action, workload: change.workload, variant: change.variant)
          place = change.place
          source = ", at #{name_as_code(place, WIDEST_PLACE)}" if place
          "#{MarkdownSyntax.text(label)}, from #{Changes::Wording.counts(change)} times#{source}"
        end

        #: (QueryChange) -> String
        def sql(change) = MarkdownSyntax.code(cut(Changes::Wording.sql(change), Changes::Wording::WIDEST_SQL))
      end
    end
  end
end
