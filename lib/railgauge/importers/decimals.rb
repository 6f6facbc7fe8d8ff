# frozen_string_literal: true

module Railgauge
  module Importers
    # Reads one column of numbers, whose decimal mark may be a point or a comma. The whole column decides which.
    class Decimals
      SPACES = /[[:space:]'’]/ #: Regexp
      # By decimal mark. The other one may group thousands.
      FORMS = {
        "." => /\A\+?(?:[1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.\d+)?(?:e[+-]?\d+)?\z/i,
        "," => /\A\+?(?:[1-9]\d{0,2}(?:\.\d{3})+|\d*)(?:,\d+)?(?:e[+-]?\d+)?\z/i
      }.freeze #: Hash[String, Regexp]

      # @rbs @file: InputFile
      # @rbs @cells: Array[[String, Integer]]
      # @rbs @separator: String

      # Takes each cell's text and line.
      #: (InputFile, Array[[String, Integer]], separator: String) -> void
      def initialize(file, cells, separator:)
        @file = file
        @cells = cells.map { |text, line| [text.unicode_normalize(:nfkc).gsub(SPACES, ""), line] }
        @separator = separator
      end

      #: () -> Array[Float]
      def to_a
        decimal = mark
        @cells.map do |text, line|
          value = "0#{text.delete("+").delete((decimal == ".") ? "," : ".").tr(",", ".")}".to_f
          value.finite? ? value : @file.refuse("#{Config::Wording.quote(text)} is too large", line:)
        end
      end

      private

      #: () -> String
      def mark
        possible = @cells.reduce(FORMS.keys) do |so_far, (text, line)|
          own = text.match?(/\A\+?[.,]?\d/) ? FORMS.select { |_, form| form.match?(text) }.keys : []
          @file.refuse("#{Config::Wording.quote(text)} is not a number of 0 or more", line:, hint: "write the bare number, in seconds for a time and bytes for a size") if own.empty?
          (so_far & own).tap { |left| @file.refuse("#{Config::Wording.quote(text)} has another decimal mark than the rows above", line:, hint: "use one of them throughout") if left.empty? }
        end
        possible.one? ? possible.fetch(0) : usual_mark
      end

      # Every number can be read both ways, as 1,234 can. Commas between cells mean points, and semicolons mean commas.
      #: () -> String
      def usual_mark
        usual = (@separator == ";") ? "," : "."
        text, line = @cells.find { |cell, _| cell.include?((usual == ".") ? "," : ".") }
        return usual unless text

        @file.refuse("#{Config::Wording.quote(text)} is ambiguous: its mark may be a decimal one, or group thousands", line:, hint: "write the numbers with no grouping, and with `#{usual}` as the decimal mark")
      end
    end
  end
end
