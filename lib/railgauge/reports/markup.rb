# frozen_string_literal: true

require "cgi/escape"
require "json"

module Railgauge
  module Reports
    # Builds the parts of a page. All text that passes through here stays text.
    module Markup
      # By the first character of a sample's line.
      SAMPLE_STYLES = {"-" => "removed", "+" => "added"}.freeze #: Hash[String?, String]

      # An element around text. `style` is its class.
      #: (String, String, ?String?) -> String
      def self.text(tag, text, style = nil)
        attributes = %( class="#{style}") if style
        "<#{tag}#{attributes}>#{CGI.escapeHTML(Text.safe(text))}</#{tag}>"
      end

      # Nil if it would be empty. With an `id` it is the target of a link, and takes the page's whole width.
      #: (Array[String], ?id: String?) -> String?
      def self.list(items, id: nil)
        return if items.empty?

        attributes = %( id="#{id}" class="wide") if id
        "<ul#{attributes}>#{items.map { |item| text("li", item) }.join}</ul>"
      end

      #: (Sheet?, ?style: String, ?labelled: bool) -> String?
      def self.table(sheet, style: "sheet", labelled: false)
        return unless sheet

        body_rows = sheet.body.map { |row| body_row(sheet, row, labelled:) }.join("\n")
        %(<div class="#{style}"><table><thead>#{head_row(sheet)}</thead><tbody>#{body_rows}</tbody></table></div>)
      end

      # For a table of many columns. On a phone its rows wrap, and so each cell has its heading.
      #: (Sheet?) -> String?
      def self.wrapping_table(sheet) = table(sheet, style: "sheet wide wrapping", labelled: true)

      #: (Chart[Charts::Row]?) -> String?
      def self.figure(chart)
        return unless chart

        chart_data = data(chart.to_h.merge(rows: chart.rows.map(&:cells)))
        %(<figure>#{text("figcaption", chart.title)}<div class="chart"></div>#{chart_data}</figure>)
      end

      # For the page's script. No `<` is left in it, so nothing can close the element.
      #: (_ToJson) -> String
      def self.data(value)
        safe_value = JsonData.cleaned(value) { |text| Text.safe(text) }
        json = JSON.generate(safe_value).gsub("<") { "\\u003c" }
        %(<script type="application/json">#{json}</script>)
      end

      # Nil if all its parts are. `note` stands above them, and `footnote` below.
      #: (String, String?, Array[String?], ?footnote: String) -> String?
      def self.section(title, note, parts, footnote: "")
        return if parts.none?

        heading = text("h2", title)
        heading += text("p", note, "note") if note
        ending = text("p", footnote, "note") unless footnote.empty?
        %(<section>#{heading}\n<div class="parts">#{parts.compact.join("\n")}</div>#{ending}</section>)
      end

      # Nil if no guard is known.
      #: (Prose::FenceNotes) -> String?
      def self.fence_section(notes)
        return if notes.guards.empty?

        guards = notes.guards.map { |sentence| text("p", sentence) }
        refusals = notes.lists.flat_map { |one| [text("p", one.title), list(one.items), text("p", one.advice)] }
        section("Fence", nil, [%(<div id="fence" class="wide">#{guards.join}#{refusals.join}</div>)])
      end

      # Empty if there are no lines.
      #: (Array[String]) -> String
      def self.diff(lines)
        spans = lines.map { |line| text("span", line, SAMPLE_STYLES[line[0]]) }
        spans.empty? ? "" : "<pre>#{spans.join("\n")}</pre>"
      end

      # `style` is a further class.
      #: (Prose::DifferenceList | Changes::Lists::List, ?String?) -> String
      def self.differences(list, style = nil)
        items = list.items.map { |item| text("p", item.label) + diff(item.lines) }
        rest = list.rest
        ending = text("p", rest, "note") if rest
        %(<div class="#{["differences", *style].join(" ")}">#{text("h2", list.title)}#{items.join}#{ending}</div>)
      end

      #: (Sheet) -> String
      def self.head_row(sheet)
        cells = sheet.head.each_with_index.map { |heading, column| text("th", heading, alignment(sheet, column)) }
        "<tr>#{cells.join}</tr>"
      end

      # A verdict gives the class that colours it.
      #: (Sheet, Array[String], labelled: bool) -> String
      def self.body_row(sheet, row, labelled:)
        cells = row.each_with_index.map do |cell, column|
          style = (column == sheet.verdict_column) ? "words #{Ratings::Rating.tone_of(cell)}" : alignment(sheet, column)
          (labelled && style.nil?) ? labelled_cell(sheet.head.fetch(column), cell) : text("td", cell, style)
        end
        "<tr>#{cells.join}</tr>"
      end

      #: (String, String) -> String
      def self.labelled_cell(heading, cell)
        %(<td data-heading="#{CGI.escapeHTML(Text.safe(heading))}">#{CGI.escapeHTML(Text.safe(cell))}</td>)
      end

      #: (Sheet, Integer) -> String?
      def self.alignment(sheet, column)
        "words" if sheet.words?(column)
      end

      private_class_method :head_row, :body_row, :labelled_cell, :alignment
    end
  end
end
