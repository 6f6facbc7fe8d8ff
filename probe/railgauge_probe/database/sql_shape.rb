# frozen_string_literal: true

module RailgaugeProbe
  module Database
    # A statement without its values, which differ from row to row and may be private.
    module SqlShape
      # In one pass, since a comment may hold a quote, and a string the start of a comment.
      PART = %r{
        /\*.*?(?:\*/|\z) | --[^\n]* |
        (?:'[^']*(?:'|\z))+ | (?<!\w)\$(?<tag>[a-z_]\w*|)\$.*?(?:\$\k<tag>\$|\z) |
        (?:"[^"]*")+ | `[^`]*` |
        \b0x\h+\b | \$?\b\d+(?:\.\d+)?(?:e[-+]?\d+)?\b | \b(?:true|false)\b
      }imnx
      # Whether a backslash escapes a quote depends on the database, so where one might, no string's end is trusted.
      UNSURE_STRINGS = /'.*'/mn
      # MySQL and SQLite take a string in double quotes too. A name in such a place has its table before it.
      QUOTED_STRINGS = /
        ((?:[=<>] | \b(?:I?LIKE | BETWEEN | (?:IN|VALUES)\s?\())\s?)
        (?>(?:"[^"]*")+ (?:,\s?(?:"[^"]*")+)*) (?!\.)
      /inx
      BACKTICKS_FIRST = /\A[^"']*`/n
      SIGN = /(?<=[\s=<>(,\[])-\?/n
      LIST = /(?:\?|\bNULL|\bDEFAULT)(?: ?, ?(?:\?|NULL\b|DEFAULT\b))+/in
      REPEATED_ROW = /(\([^()]*\))(?: ?, ?\1)+/n
      REPEATED_CASE = /( WHEN [^?]{0,200}\? THEN \?)\1+/in

      def self.of(sql)
        statement = sql.to_s.b
        statement = statement.sub(UNSURE_STRINGS, "?") if statement.include?("\\'")
        shape = without_values(statement).gsub(/\s+/n, " ").strip
        with_short_lists(shape.gsub(QUOTED_STRINGS, '\1?').gsub(SIGN, "?"))
      end

      # Where names stand in backticks, double quotes hold strings. After one with an escaped quote, nothing is kept.
      def self.without_values(statement)
        names = (statement =~ BACKTICKS_FIRST) ? "`" : '"'
        statement.gsub(PART) do |part|
          return "#{without_values($`)}?" if part.start_with?('"') && part.include?('\\"')
          next " " if part.start_with?("/*", "--")

          part.start_with?(names) ? part : "?"
        end
      end

      def self.with_short_lists(shape)
        shape.gsub(LIST, "?").gsub(REPEATED_ROW, '\1').gsub(REPEATED_CASE, '\1')
      end

      private_class_method :without_values, :with_short_lists
    end
  end
end
