# frozen_string_literal: true

require "cgi/escape"
require "json"

module Railgauge
  module Reports
    # Builds the parts of the page. All text that passes through here stays text.
    module Markup
      # The columns of these hold words, and go to the left.
      WORDS = %w[name metric verdict settings workloads].freeze #: Array[String]

      #: (String, String, ?String?) -> String
      def self.text(tag, text, style = nil) = "<#{tag}#{" class=\"#{style}\"" if style}>#{CGI.escapeHTML(Text.safe(text))}</#{tag}>"

      #: (Array[String]) -> String?
      def self.list(items) = ("<ul>#{items.map { |item| text("li", item) }.join}</ul>" if items.any?)

      # The first row is the heading.
      #: (Array[Array[String]]) -> String?
      def self.table(rows)
        head, *body = rows
        return unless head

        left = head.each_with_index.map { |name, index| "words" if index.zero? || WORDS.include?(name) }
        cells = ->(tag, row) { "<tr>#{row.each_with_index.map { |cell, index| text(tag, cell, (head[index] == "verdict" && tag == "td") ? "words #{cell}" : left[index]) }.join}</tr>" }
        "<div class=\"sheet\"><table><thead>#{cells.call("th", head)}</thead><tbody>#{body.map { |row| cells.call("td", row) }.join("\n")}</tbody></table></div>"
      end

      #: (Chart?) -> String?
      def self.figure(chart) = chart && "<figure>#{text("figcaption", chart.title)}<div class=\"chart\"></div>#{data(chart.to_h)}</figure>"

      # No `<` is left in it, so nothing can close the element.
      #: (untyped) -> String
      def self.data(value) = "<script type=\"application/json\">#{JSON.generate(safe(value)).gsub("<") { "\\u003c" }}</script>"

      # Nil if it would be empty.
      #: (String, String?, Array[String?]) -> String?
      def self.section(title, note, parts)
        "<section>#{text("h2", title)}#{note && text("p", note, "note")}\n<div class=\"parts\">#{parts.compact.join("\n")}</div></section>" if parts.any?
      end

      #: (untyped) -> untyped
      def self.safe(value)
        case value
        when Hash then value.to_h { |key, inner| [Text.safe(key.to_s), safe(inner)] }
        when Array then value.map { |inner| safe(inner) }
        when String then Text.safe(value)
        when Float then value if value.finite?
        else value
        end
      end
      private_class_method :safe
    end
  end
end
