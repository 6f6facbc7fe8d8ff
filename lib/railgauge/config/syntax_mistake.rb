# frozen_string_literal: true

module Railgauge
  module Config
    # Turns the YAML parser's complaint into an error with the right line. It never quotes the file, which may hold secrets.
    class SyntaxMistake
      HINTS = {
        /quoted scalar/ => "close the quote; within double quotes a backslash is written twice",
        /flow/ => "close each `{` and `[`, put commas between items, and quote values that hold punctuation",
        /mapping values/ => "check the indentation and the space after each `:`, and quote a value that holds `: `",
        /expected ':'/ => "write `key: value`, with a space after the colon",
        /block (mapping|collection)/ => "indent the keys of one map alike, and put nothing after a closing quote or bracket",
        // => "quote a value that starts with punctuation"
      }.freeze #: Hash[Regexp, String]

      # @rbs @error: Psych::SyntaxError
      # @rbs @lines: Array[String]
      # @rbs @reached: [Integer, Integer]

      # `reached` is the line and column, from 0, where the last good piece of YAML ended.
      #: (Psych::SyntaxError, lines: Array[String], reached: [Integer, Integer]) -> void
      def initialize(error, lines:, reached:)
        @error = error
        @lines = lines
        @reached = reached
      end

      #: (String) -> InputError
      def in_file(file)
        tab = tab_line
        message, hint = tab ? ["a tab is used for indentation", "indent with spaces"] : [complaint, general_hint]
        hint = "remove the Markdown fence (```) around the YAML" if @lines[line - 1]&.start_with?("```")
        InputError.new("invalid YAML: #{message}", at: Location.new(file:, line: tab || line), hint:)
      end

      private

      #: () -> String
      def complaint = [@error.problem, @error.context].compact.join(" ")

      #: () -> String?
      def general_hint = HINTS.find { |pattern, _| pattern.match?(complaint) }&.last

      #: () -> Integer?
      def tab_line
        last = complaint.include?("tab character") ? @lines.size : line
        (line..last).find { |number| @lines[number - 1]&.match?(/\A *\t/) }
      end

      # Psych gives the line where the enclosing map or list began, which may be far above the mistake.
      #: () -> Integer
      def line
        astray = complaint.match?(/block (mapping|collection)|document start/)
        ((next_content_line if astray) || @error.line).clamp(1, [@lines.size, 1].max)
      end

      #: () -> Integer?
      def next_content_line
        row, column = @reached
        rest = [@lines[row].to_s[column..].to_s, *@lines.drop(row + 1)]
        rest.index { |text| text.match?(/\A\s*[^\s#]/) }&.then { |offset| row + offset + 1 }
      end
    end
  end
end
