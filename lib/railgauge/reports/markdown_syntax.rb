# frozen_string_literal: true

module Railgauge
  module Reports
    # Builds the parts of a Markdown document. All text that passes through here stays text.
    #
    # GitHub and GitLab look for mentions, references and emoji after rendering, when backslashes and entities are gone,
    # and they pass over code alone. So each word that is not known to be harmless is set as code.
    module MarkdownSyntax
      # A word's core is a phrase in backticks, as our own messages have them, or else all up to its closing marks.
      WORD = /(\(?)(?:`([^`]+)`|([^ ]+?))(\)?[.,;:]?)(?= |\z)/ #: Regexp
      LETTERS = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/ #: Regexp
      # Such as "posts_index", "-1.5%", either half of "[-1.2, +4.3]", or a sign.
      HARMLESS = %r{\A(?:#{LETTERS}(?:[-+_.,/=']#{LETTERS})*%?|\[?[-+]?\d[\d.,]*[%\]]?|[-+·±…])\z} #: Regexp
      # What links although it is made of letters: a host, a commit, and a tracker's key such as GH-12.
      LINKING = /(?i:www\.|\h{7}|\p{L}[-_]\d)|[A-Z]{2}-/ #: Regexp
      # What comes before the sign that would make a line an item of a list, or the definition of a link.
      BEFORE_LIST_SIGN = /\A(?=[-+](?: |\z)|\[.*\]:)|\A\d+(?=[.)](?: |\z))/ #: Regexp
      # A CI runner that sees the text in its log obeys `##[` anywhere in a line, even within code.
      WITHIN_RUNNER_COMMAND = /(?<=##)(?=\[)/ #: Regexp
      # A line that starts so is a command to GitHub's runner, or a quick action of GitLab.
      BEFORE_COMMAND = %r{\A[[:space:]]*(?=::|/)} #: Regexp
      RATE = %r{\A[-+]?[\d.,]+ /s\z} #: Regexp

      #: (String) -> String
      def self.text(words)
        marked = Text.safe(words).gsub(WORD) { |word| harmless_form(word) }
        marked.strip.sub(BEFORE_LIST_SIGN) { |number| "#{number}\\" }
      end

      # Its backticks outnumber any run of them within, so nothing can close it.
      #: (String) -> String
      def self.code(words)
        content = inert(words)
        return "" if content.strip.empty?

        ticks = "`" * (most_backticks_in(content) + 1)
        padding = " " if content.match?(/\A[` ]|[` ]\z/)
        "#{ticks}#{padding}#{content}#{padding}#{ticks}"
      end

      #: (Integer, String) -> String
      def self.heading(level, words) = "#{"#" * level} #{text(words)}"

      # A single sentence is a paragraph.
      #: (Array[String]) -> String
      def self.list(sentences) = sentences.one? ? text(sentences.fetch(0)) : bullets(sentences)

      #: (Array[String]) -> String
      def self.bullets(items) = items.map { |item| "- #{text(item)}" }.join("\n")

      # Empty if there are no lines.
      #: (Array[String], ?language: String) -> String
      def self.block(lines, language: "")
        return "" if lines.empty?

        content = lines.map { |line| inert(line).sub(BEFORE_COMMAND) { |indent| "#{indent}\\" } }.join("\n")
        fence = "`" * [most_backticks_in(content) + 1, 3].max
        "#{fence}#{language}\n#{content}\n#{fence}"
      end

      #: (Array[String]) -> String
      def self.diff(lines) = block(lines, language: "diff")

      #: (Sheet?) -> String?
      def self.table(sheet)
        return unless sheet

        rule = sheet.head.each_index.map { |column| sheet.words?(column) ? "---" : "---:" }
        lines = [cells(sheet.head), rule, *sheet.body.map { |row| cells(row) }]
        lines.map { |line| "| #{line.join(" | ")} |" }.join("\n")
      end

      #: (String) -> String
      def self.harmless_form(word)
        opening, quoted, bare, closing = WORD.match(word).to_a.drop(1)
        return word if bare&.match?(HARMLESS) && !bare.match?(LINKING)
        return "#{opening}#{code("#{bare})")}#{closing.to_s.delete_prefix(")")}" if own_bracket?(bare, closing)

        "#{opening}#{code((quoted || bare).to_s)}#{closing}"
      end

      # Whether the closing bracket is part of the word, as in "Intel(R)".
      #: (String?, String?) -> bool
      def self.own_bracket?(bare, closing)
        closing.to_s.start_with?(")") && bare.to_s.count("(") > bare.to_s.count(")")
      end

      # A bar ends a cell even within code.
      #: (Array[String]) -> Array[String]
      def self.cells(row)
        row.map { |cell| Text.safe(cell)[RATE] || text(cell).gsub("|") { "\\|" } }
      end

      #: (String) -> String
      def self.inert(words) = Text.safe(words).gsub(WITHIN_RUNNER_COMMAND) { "\\" }

      #: (String) -> Integer
      def self.most_backticks_in(content) = content.scan(/`+/).map(&:size).max.to_i

      private_class_method :harmless_form, :own_bracket?, :cells, :inert, :most_backticks_in
    end
  end
end
