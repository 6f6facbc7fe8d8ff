# frozen_string_literal: true

require "csv"

module Railgauge
  module Reports
    # A row for each comparison, in seconds and bytes.
    class Csv
      COLUMNS = [*Json::COMPARISON_FIELDS, :difference, :difference_low, :difference_high].freeze #: Array[Symbol]
      # A spreadsheet would run text that starts with one of these.
      FORMULA = /\A\s*[=+\-@＝＋－＠]/ #: Regexp

      # @rbs @findings: Analysis::Findings

      #: (Array[Array[untyped]]) -> String
      def self.text(rows)
        rows.map { |row| CSV.generate_line(row.map { |cell| cell.is_a?(String) ? Text.safe(cell).sub(FORMULA) { |start| "'#{start}" } : cell }) }.join
      end

      #: (Analysis::Findings) -> void
      def initialize(findings)
        @findings = findings
      end

      # The last column has the codes of the caveats that bear on the row.
      #: () -> String
      def to_s
        rows = @findings.comparisons.map do |comparison|
          caveats = @findings.caveats.select { |each| [nil, comparison.workload].include?(each.workload) && [nil, comparison.variant, comparison.baseline].include?(each.variant) }
          [*comparison.to_h.values_at(*COLUMNS), caveats.map(&:code).uniq.join(" ").then { |codes| codes unless codes.empty? }]
        end
        Csv.text([[*COLUMNS, :caveats], *rows])
      end
    end
  end
end
