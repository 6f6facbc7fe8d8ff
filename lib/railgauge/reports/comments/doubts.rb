# frozen_string_literal: true

module Railgauge
  module Reports
    module Comments
      # The caveats that could change a reviewer's decision, with their remedies. The others are only counted.
      class Doubts < Part
        WIDEST = 300 #: Integer

        #: (Integer) -> Array[String]
        def blocks(most)
          caveats = (findings.caveats - findings.unrun_changes).uniq(&:message)
          weighty, others = caveats.partition { |caveat| caveat.undermines || caveat.clause }
          messages = weighty.partition(&:undermines).flatten.map(&:message) + unchecked_work
          list = titled_list("Doubts", messages, most) { |message| MarkdownSyntax.text(cut(message, WIDEST)) }
          others.empty? ? list : [*list, "The full report has #{Numbers.count(others.size, "minor caveat")}."]
        end

        private

        #: () -> Array[String]
        def unchecked_work = [Prose::WorkNotes.new(findings).unchecked].compact
      end
    end
  end
end
