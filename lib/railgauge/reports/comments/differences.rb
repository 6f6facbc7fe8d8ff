# frozen_string_literal: true

module Railgauge
  module Reports
    module Comments
      # One sample of the work that differs. The opening sentence names the others.
      class Differences < Part
        #: (Integer) -> Array[String]
        def blocks(most)
          lists = Prose::WorkNotes.new(findings).lists
          list = lists.first
          return [] unless list

          item = list.items.fetch(0)
          count = findings.verdicts.sum { |overall| overall.differences.size }
          label = MarkdownSyntax.text(short(item.label, WIDEST_LINE))
          ["#{title("What differs", shown: 1, of: count)}: #{label}", MarkdownSyntax.diff(sample(item.lines, most))]
        end

        private

        # As many lines of the baseline's as of the variant's.
        #: (Array[String], Integer) -> Array[String]
        def sample(lines, most)
          sides = lines.group_by { |line| line.start_with?("+") }.values
          sides.flat_map { |side| side.first((most + 1) / 2) }.map { |line| cut(line, WIDEST_LINE) }
        end
      end
    end
  end
end
