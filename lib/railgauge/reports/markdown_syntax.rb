# frozen_string_literal: true

module Railgauge
  module Reports
    # Builds the parts of a Markdown document. All text that passes through here stays text.
    module MarkdownSyntax
      MARKS = /[\\`*_\[\]|~$#]/ #: Regexp
      # The places at which a backslash keeps an address from becoming a link.
      WITHIN_ADDRESS = %r{(?<=:)(?=//)|(?<=www)(?=\.)} #: Regexp
      # What comes before the sign that would make a line an item of a list, or the rule under a heading.
      BEFORE_LIST_SIGN = /\A(?=[-+=])|\A\d+(?=[.)] )/ #: Regexp
      # An `@` would notify whoever has that name.
      ENTITIES = {"&" => "&amp;", "<" => "&lt;", ">" => "&gt;", "@" => "&#64;"}.freeze #: Hash[String, String]
      # Such as "[-1.2, +4.3]" and "12.3 ms", which need no escaping and read better without it.
      INTERVAL = /\A\[[-+\d., ]+\]\z/ #: Regexp
      QUANTITY = %r{\A[-+]?[\d.,]+ ?(?:%|[µa-zA-Z/]+)?\z} #: Regexp

      #: (String) -> String
      def self.text(words)
        Text.safe(words)
          .gsub(MARKS) { |mark| "\\#{mark}" }
          .gsub(WITHIN_ADDRESS) { "\\" }
          .sub(BEFORE_LIST_SIGN) { |number| "#{number}\\" }
          .gsub(/[&<>@]/, ENTITIES)
      end

      #: (Integer, String) -> String
      def self.heading(level, words) = "#{"#" * level} #{text(words)}"

      # A single sentence is a paragraph.
      #: (Array[String]) -> String
      def self.list(sentences) = sentences.one? ? text(sentences.fetch(0)) : bullets(sentences)

      #: (Array[String]) -> String
      def self.bullets(items) = items.map { |item| "- #{text(item)}" }.join("\n")

      # Its fence is longer than any run of backticks within, so no line can close it. Empty if there are no lines.
      #: (Array[String]) -> String
      def self.diff(lines)
        return "" if lines.empty?

        code = lines.map { |line| Text.safe(line) }.join("\n")
        longest_run = code.scan(/`+/).map(&:size).max.to_i
        fence = "`" * [longest_run + 1, 3].max
        "#{fence}diff\n#{code}\n#{fence}"
      end

      #: (Sheet?) -> String?
      def self.table(sheet)
        return unless sheet

        rule = sheet.head.each_index.map { |column| sheet.words?(column) ? "---" : "---:" }
        lines = [cells(sheet.head), rule, *sheet.body.map { |row| cells(row) }]
        lines.map { |line| "| #{line.join(" | ")} |" }.join("\n")
      end

      #: (Array[String]) -> Array[String]
      def self.cells(row) = row.map { |cell| (cell.match?(INTERVAL) || cell.match?(QUANTITY)) ? cell : text(cell) }
      private_class_method :cells
    end
  end
end
