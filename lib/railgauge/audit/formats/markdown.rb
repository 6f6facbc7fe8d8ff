# frozen_string_literal: true

module Railgauge
  module Audit
    module Formats
      # An audit for a ticket or a pull request.
      module Markdown
        #: (Result) -> String
        def self.of(result)
          summary = Summary.new(result)
          lists = summary.lists.flat_map do |title, entries|
            [heading(2, title), *entries.each_with_index.flat_map { |entry, index| blocks_of(entry, index + 1) }]
          end
          caveats = [heading(2, "Caveats"), Reports::MarkdownSyntax.list(summary.caveats)] if summary.caveats.any?
          answer = Reports::MarkdownSyntax.text(summary.sentences.join(" "))
          blocks = [heading(1, summary.title), answer, *lists, *caveats]
          "#{blocks.reject(&:empty?).join("\n\n")}\n"
        end

        #: (Entry, Integer) -> Array[String]
        def self.blocks_of(entry, number)
          [
            heading(3, "#{number} · #{entry.title}"),
            *entry.sentences.map { |sentence| Reports::MarkdownSyntax.text(sentence) },
            Reports::MarkdownSyntax.code(entry.patch_path.to_s),
            Reports::MarkdownSyntax.diff(entry.patch_lines)
          ]
        end

        #: (Integer, String) -> String
        def self.heading(level, words) = Reports::MarkdownSyntax.heading(level, words)

        private_class_method :blocks_of, :heading
      end
    end
  end
end
