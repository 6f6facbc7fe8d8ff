# frozen_string_literal: true

module Railgauge
  module Reports
    module Comments
      # The changed lines that the scenario never ran, and what would reach them. The file with most is first.
      class Unexercised < Part
        #: (Integer) -> Array[String]
        def blocks(most)
          all = findings.changed_lines
          return [] if all.empty?

          missed = all.sum { |lines| lines.missed.size }
          return ["Every changed line of code ran."] if missed.zero?

          total = Numbers.count(missed + all.sum { |lines| lines.ran.size }, "changed line")
          files = all.reject { |lines| lines.missed.empty? }
          by_size = files.sort_by.with_index { |lines, index| [-lines.missed.size, index] }
          titled_list("Not exercised: #{Numbers.grouped(missed)} of #{total}", by_size, most) { |lines| item(lines) }
        end

        private

        #: (ChangedLines) -> String
        def item(lines)
          variant = " in #{name_as_code(lines.variant)}" unless findings.run.experiment.candidates.one?
          place = "#{name_as_code(Changes::Wording.missed(lines), WIDEST_LINE)}#{variant}"
          ways = Changes::Wording.ways(lines)
          ways ? "#{place}: #{MarkdownSyntax.text(cut(ways, 2 * WIDEST_LINE))}" : place
        end
      end
    end
  end
end
