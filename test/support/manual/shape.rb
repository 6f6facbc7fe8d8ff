# frozen_string_literal: true

module Railgauge
  module Manual
    # What a short run must have in common with a transcript: the words, and the figures that are not measured.
    module Shape
      # A verdict's sentence, the row of a guard that did not hold, a profile's small shares, doubts and long waits.
      BY_CHANCE = /\A\S+ (is|against|does) .* on |\AThe memory of |\A +time of | \d\.\d%$|\ACaveats:|still at it/
      # The legend depends on the verdicts, and whether a table names its variants on the widths of its figures.
      LEGEND = /^Intervals are at (.+\n)+/
      NAMES_IN_TABLE = /^.* · \d+ rounds(?m:.*?) change\n|^ {6}\S+( +[\d.]+)+\n/
      FIGURE = /\b\h{7,40}\b|(?<![\w:.])\d(?![\d,]* (to \d+ )?quer)[\d,.]*|(?<=:)\d{4,5}\b/
      UNIT = /\b([mµn]?s|min|[kMG]?B)\b|%/
      VERDICT = /\b(better|(likely )?worse|mixed|different|equivalent|inconclusive|held|unsettled|lower|higher)\b/
      # A short run may have no collection, and then no such column, and no "and 1 ms of GC".
      GC = /\b(GC|and|of)\b/
      # A comment writes an interval's end of `>9999` as code.
      MARK = /[-+>`\[\](),]|\.(?= |\z)/
      VARIABLE = Regexp.union(FIGURE, UNIT, VERDICT, GC, MARK)

      # The lines of a transcript that any run must print.
      def self.lines(transcript, varying = [])
        text = transcript.gsub(Regexp.union(LEGEND, NAMES_IN_TABLE), "")
        steady = Outline.replace(text, Regexp.union(BY_CHANCE, *varying)) { nil }
        steady.lines(chomp: true).reject { |line| line.strip == "..." || of(line).empty? }
      end

      def self.missing(transcript, printed, varying = [])
        shape = " #{of(printed)} "
        lines(transcript, varying).reject { |line| shape.include?(" #{of(line)} ") }
      end

      def self.of(text) = text.gsub(/\s+/, " ").gsub(VARIABLE, " ").split.join(" ")
    end
  end
end
