# frozen_string_literal: true

module Railgauge
  module Audit
    module Formats
      # An audit as plain text.
      module Terminal
        INDENT = "     " #: String

        #: (Result) -> String
        def self.of(result)
          summary = Summary.new(result)
          lists = summary.lists.flat_map do |title, entries|
            [["#{title}:"], *entries.each_with_index.map { |entry, index| lines_of(entry, index + 1) }]
          end
          answer = summary.sentences.flat_map { |sentence| Reports::Text.wrap(sentence) }
          caveats = Reports::Text.list("Caveats:", summary.caveats)
          Reports::Text.paragraphs([answer, *lists, summary.fence_notes.lines, caveats])
        end

        #: (Entry, Integer) -> Array[String]
        def self.lines_of(entry, number)
          [
            *Reports::Text.wrap(entry.title, first: "#{number}. ".rjust(INDENT.size), rest: INDENT),
            *entry.sentences.flat_map { |sentence| Reports::Text.wrap(sentence, first: INDENT, rest: "#{INDENT}  ") },
            *[entry.patch_path, *entry.patch_lines].compact.map { |line| "#{INDENT}#{Reports::Text.safe(line)}" }
          ]
        end
        private_class_method :lines_of
      end
    end
  end
end
