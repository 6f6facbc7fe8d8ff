# frozen_string_literal: true

module Railgauge
  module Reports
    # Makes text from users and their apps fit for a terminal, where room is counted in columns and not in characters.
    module Text
      WIDTH = 100 #: Integer
      # Control characters, line separators, and the marks that reverse the direction of what follows.
      UNSAFE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/ #: Regexp
      # ASCII and the signs that reports add take a column each.
      NARROW = /\A[ -~·µ±…]*\z/ #: Regexp
      # A terminal draws emoji that are joined into one glyph no wider than a single one.
      WIDEST_GLYPH = 2 #: Integer
      ELLIPSIS = "…" #: String

      # One line in which anything unsafe is spelt out.
      #: (String) -> String
      def self.safe(text)
        line = System::Utf8.scrubbed(text).gsub(/[\t\r\n]+/, " ")
        line.gsub(UNSAFE) { |character| character.dump.delete('"') }
      end

      # The columns that it takes: two for a CJK character or an emoji, and none for a combining mark.
      #: (String) -> Integer
      def self.width(text)
        readable = System::Utf8.scrubbed(text)
        return readable.size if readable.match?(NARROW)

        # Loaded late, because `safe` also runs on workers, which lack the gem, and within users' own processes.
        require "unicode/display_width"
        readable.grapheme_clusters.sum { |glyph| Unicode::DisplayWidth.of(glyph).clamp(0, WIDEST_GLYPH) }
      end

      # As much of its start as fits, with no mark of the cut.
      #: (String, Integer) -> String
      def self.truncate(text, columns) = fitting(text.grapheme_clusters, columns).join

      # For names, which differ most at their ends: one that is too wide has an ellipsis in place of its start.
      #: (String, Integer) -> String
      def self.truncate_start(text, columns)
        return text if width(text) <= columns

        ending = fitting(text.grapheme_clusters.reverse, columns - width(ELLIPSIS))
        ELLIPSIS + ending.reverse.join
      end

      #: (String, Integer) -> String
      def self.ljust(text, columns) = text + padding(text, columns)

      #: (String, Integer) -> String
      def self.rjust(text, columns) = padding(text, columns) + text

      # Safe lines of at most WIDTH columns. A longer word, such as a path, stays whole so that it can be copied.
      #: (String, ?first: String, ?rest: String) -> Array[String]
      def self.wrap(text, first: "", rest: "  ")
        opening, *words = safe(text).split
        return [] unless opening

        words.each_with_object([first + opening]) do |word, lines|
          longer = "#{lines.last} #{word}"
          if width(longer) <= WIDTH
            lines[-1] = longer
          else
            lines << rest + word
          end
        end
      end

      # Nothing without items.
      #: (String, Array[String]) -> Array[String]
      def self.list(title, items)
        items.empty? ? [] : [title, *items.flat_map { |item| wrap(item, first: "  - ", rest: "    ") }]
      end

      # A block is a list of lines, and a blank line parts it from the next.
      #: (Array[Array[String]]) -> String
      def self.paragraphs(blocks) = blocks.reject(&:empty?).map { |lines| "#{lines.join("\n")}\n" }.join("\n")

      #: (Array[String], Integer) -> Array[String]
      def self.fitting(glyphs, columns)
        used = 0
        glyphs.take_while do |glyph|
          used += width(glyph)
          used <= columns
        end
      end

      #: (String, Integer) -> String
      def self.padding(text, columns) = " " * [columns - width(text), 0].max

      private_class_method :fitting, :padding
    end
  end
end
