# frozen_string_literal: true

module Railgauge
  module Reports
    module Comments
      # The sentences that open every report, bad news first.
      class Answer < Part
        WIDEST_FIRST = 600 #: Integer
        WIDEST_OTHER = 300 #: Integer
        # A sentence on code that never ran, or on an unfinished run, must leave room for a verdict.
        FEWEST = 2 #: Integer

        #: (Integer) -> Array[String]
        def blocks(most)
          sentences = Prose::Headlines.new(findings).to_a
          shown = sentences.first([most, FEWEST].max).each_with_index.map do |sentence, index|
            cut(sentence, (index.zero? || most > FEWEST) ? WIDEST_FIRST : WIDEST_OTHER)
          end
          rest = sentences.size - shown.size
          shown << "The full report has #{Numbers.count(rest, "more result")}." if rest.positive?
          [MarkdownSyntax.list(shown)]
        end
      end
    end
  end
end
