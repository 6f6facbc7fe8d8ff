# frozen_string_literal: true

module Railgauge
  module Audit
    module Formats
      # An audit as one page.
      module Page
        #: (Result) -> String
        def self.of(result)
          summary = Summary.new(result)
          lists = summary.lists.map { |title, entries| Reports::Markup.section(title, nil, [list_of(entries)]) }
          caveats = Reports::Markup.section("Caveats", nil, [Reports::Markup.list(summary.caveats, id: "caveats")])
          parts = [header(summary), *lists, Reports::Markup.fence_section(summary.fence_notes), caveats]
          Reports::Document.page(title: summary.title, body: parts.compact.join("\n"), libraries: [], own: [])
        end

        #: (Summary) -> String
        def self.header(summary)
          answer, *rest = summary.sentences
          more = rest.map { |sentence| Reports::Markup.text("p", sentence, "answer") }
          name = Reports::Markup.text("p", summary.title, "name")
          "<header>#{name}#{Reports::Markup.text("h1", answer.to_s)}#{more.join}</header>"
        end

        #: (Array[Entry]) -> String
        def self.list_of(entries)
          items = entries.map do |entry|
            paragraphs = entry.sentences.map { |sentence| Reports::Markup.text("p", sentence) }
            path = entry.patch_path&.then { |file| Reports::Markup.text("p", file, "note") }
            title = Reports::Markup.text("h3", entry.title)
            "<li>#{title}#{paragraphs.join}#{Reports::Markup.diff(entry.patch_lines)}#{path}</li>"
          end
          %(<ol class="wide leads">#{items.join("\n")}</ol>)
        end

        private_class_method :header, :list_of
      end
    end
  end
end
