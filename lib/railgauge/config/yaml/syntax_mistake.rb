# frozen_string_literal: true

module Railgauge
  module Config
    module Yaml
      # Turns the YAML parser's complaint into an error with the right line.
      # It never quotes the file, which may hold secrets.
      class SyntaxMistake
        # A place in the text, counted from 0 as the parser does.
        class Position < Value
          attr_reader :row #: Integer
          attr_reader :column #: Integer
        end

        # By the parser's words.
        HINTS = {
          /quoted scalar/ => "close the quote; within double quotes a backslash is written twice",
          /flow/ => "close each `{` and `[`, put commas between items, and quote values that hold punctuation",
          /mapping values/ =>
            "check the indentation and the space after each `:`, and quote a value that holds `: `",
          /expected ':'/ => "write `key: value`, with a space after the colon",
          /block (mapping|collection)/ =>
            "indent the keys of one map alike, and put nothing after a closing quote or bracket"
        }.freeze #: Hash[Regexp, String]
        # For these the parser gives the line where the enclosing map or list began, which may be far above.
        REPORTED_TOO_EARLY = /block (mapping|collection)|document start/ #: Regexp
        TAB_INDENT = /\A *\t/ #: Regexp
        CONTENT = /\A\s*[^\s#]/ #: Regexp

        # @rbs @error: Psych::SyntaxError
        # @rbs @lines: Array[String]
        # @rbs @reached: Position

        # `reached` is where the last good piece of YAML ended.
        #: (Psych::SyntaxError, lines: Array[String], reached: Position) -> void
        def initialize(error, lines:, reached:)
          @error = error
          @lines = lines
          @reached = reached
        end

        #: (String) -> InputError
        def error_in(file)
          problem = tab_line ? "a tab is used for indentation" : complaint
          InputError.new("invalid YAML: #{problem}", at: Location.new(file:, line: tab_line || line), hint:)
        end

        private

        #: () -> String
        def complaint = [@error.problem, @error.context].compact.join(" ")

        #: () -> String
        def hint
          return "remove the Markdown fence (```) around the YAML" if text_of(line).start_with?("```")
          return "indent with spaces" if tab_line

          pattern = HINTS.keys.find { |words| complaint.match?(words) }
          pattern ? HINTS.fetch(pattern) : "quote a value that starts with punctuation"
        end

        #: () -> Integer?
        def tab_line
          last = complaint.include?("tab character") ? @lines.size : line
          (line..last).find { |number| text_of(number).match?(TAB_INDENT) }
        end

        #: () -> Integer
        def line
          number = next_content_line if complaint.match?(REPORTED_TOO_EARLY)
          number ||= @error.line
          number.clamp(1, [@lines.size, 1].max)
        end

        #: () -> Integer?
        def next_content_line
          reached_line = @reached.row + 1
          rest_of_line = text_of(reached_line)[@reached.column..].to_s
          offset = [rest_of_line, *@lines.drop(reached_line)].index { |text| text.match?(CONTENT) }
          reached_line + offset if offset
        end

        #: (Integer) -> String
        def text_of(line_number) = @lines[line_number - 1].to_s
      end
    end
  end
end
