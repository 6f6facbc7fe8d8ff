# frozen_string_literal: true

# Every command names this format, and the library takes a tenth of a second to load.
autoload :CSV, "csv"

module Railgauge
  module Reports
    # A row for each comparison, in seconds and bytes.
    class Csv
      COLUMNS = [*Json::COMPARISON_FIELDS, :difference, :difference_low, :difference_high].freeze #: Array[Symbol]
      # These follow the caveats, for a run that had a fence.
      FENCE_COLUMNS = %i[guard refused].freeze #: Array[Symbol]
      # A row's `verdict` is that of its metric alone.
      OVERALL_COLUMNS = %i[role overall reasons].freeze #: Array[Symbol]
      MOST_REASONS = 10 #: Integer
      # A spreadsheet would run text that starts with one of these.
      FORMULA = /\A\s*[=+\-@＝＋－＠]/ #: Regexp

      # @rbs!
      #   type cell = String | Symbol | Integer | Float | bool | nil

      # @rbs @findings: Analysis::Findings

      # Any rows as CSV, in which names stay text.
      #: (Array[Array[cell]]) -> String
      def self.text(rows)
        lines = rows.map { |row| CSV.generate_line(row.map { |cell| harmless(cell) }) }
        lines.join
      end

      #: (cell) -> cell
      def self.harmless(cell)
        return cell unless cell.is_a?(String)

        text = Text.safe(cell)
        text.match?(FORMULA) ? "'#{text}" : text
      end
      private_class_method :harmless

      #: (Analysis::Findings) -> void
      def initialize(findings)
        @findings = findings
      end

      # The cell that lists what was refused. Nil if nothing was.
      #: (Array[Refusal]) -> String?
      def self.refused_cell(refusals)
        refusals.map(&:target).uniq.join("; ") if refusals.any?
      end

      #: () -> String
      def to_s
        fencings = @findings.fencings.to_h { |fencing| [fencing.workload, fencing] }
        fenced = fencings.values.any?(&:guard)
        work = WorkCells.new(@findings.run)
        rows = @findings.comparisons.map do |comparison|
          row = [*comparison.to_h.values_at(*COLUMNS), caveat_codes(comparison)] #: Array[cell]
          row.concat(fence_cells(fencings.fetch(comparison.workload), comparison)) if fenced
          row.concat(overall_cells(comparison), work.of(comparison.workload, comparison.variant))
        end
        head = [*COLUMNS, :caveats] #: Array[cell]
        head.concat(FENCE_COLUMNS) if fenced
        head.concat(OVERALL_COLUMNS, WorkCells::COLUMNS)
        Csv.text([head, *rows])
      end

      private

      #: (Comparison) -> Array[cell]
      def overall_cells(comparison)
        overall = @findings.verdict_of(comparison.workload, comparison.variant)
        return OVERALL_COLUMNS.map { nil } unless overall

        role = Ratings::VariantRatings.new(@findings, overall).rate(comparison).role
        [role, overall.verdict, overall.reasons.first(MOST_REASONS).join("; ")]
      end

      #: (Analysis::Fencing, Comparison) -> Array[cell]
      def fence_cells(fencing, comparison)
        pair = [comparison.baseline, comparison.variant]
        refused = fencing.refused.select { |one| one.variants.intersect?(pair) }
        [fencing.guard, Csv.refused_cell(refused.map(&:refusal))]
      end

      # Nil if there are none, since an empty string would be written in quotes.
      #: (Comparison) -> String?
      def caveat_codes(comparison)
        codes = @findings.caveats.select { |caveat| bears_on?(caveat, comparison) }.map(&:code).uniq
        codes.join(" ") if codes.any?
      end

      # A caveat that names no workload or no variant is about all of them.
      #: (Caveat, Comparison) -> bool
      def bears_on?(caveat, comparison)
        return false if caveat.workload && caveat.workload != comparison.workload

        caveat.variant.nil? || caveat.variant == comparison.variant || caveat.variant == comparison.baseline
      end
    end
  end
end
