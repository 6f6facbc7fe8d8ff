# frozen_string_literal: true

require "shellwords"

module Railgauge
  module Config
    # Reads commands. One is a string, split as a shell would split it, or a list of words; no shell ever runs it.
    module Words
      OPERATOR = /\A(?:&&?|\|\|?|\d?[<>].*)\z|;\z/ #: Regexp
      QUOTED_OR_ESCAPED = /\\.|"[^"]*"|'[^']*'/m #: Regexp
      COMMENT_OR_BLANK = /\A\s*(#|\z)/ #: Regexp

      #: (Field) -> Array[String]
      def self.command(field)
        return field.filled_list.map(&:exact_text) if field.list?

        refuse_operators(field)
        Shellwords.split(field.text)
      rescue ArgumentError
        field.refuse("#{field.label} has a quote that is not closed",
          hint: "close it, or write the command as a list of words")
      end

      # One for each item of a list, or for each line of a string.
      #: (Field) -> Array[Array[String]]
      def self.commands(field)
        return field.list.map { |item| command(item) } if field.list?

        lines = field.text.gsub("\\\n", " ").lines.grep_v(COMMENT_OR_BLANK)
        lines.map { |line| command(Field.at(line, field.location, label: field.label)) }
      end

      #: (Field) -> void
      def self.refuse_operators(field)
        bare_words = field.text.gsub(QUOTED_OR_ESCAPED, "x").split
        return unless bare_words.any?(OPERATOR)

        field.refuse("#{field.label} has a shell operator, and no shell runs it",
          hint: "give each command by itself, or write `sh -c '...'`")
      end
      private_class_method :refuse_operators
    end
  end
end
