# frozen_string_literal: true

module Railgauge
  module Reports
    module Sheets
      # A table of the percentiles of one variant and its baseline, with the change in each.
      class Percentiles
        # @rbs @percentiles: Analysis::Percentiles

        #: (Analysis::Findings, String) -> Array[Sheet]
        def self.on(findings, workload) = findings.percentiles_on(workload).map { |one| new(one).sheet }

        #: (Analysis::Percentiles) -> void
        def initialize(percentiles)
          @percentiles = percentiles
        end

        #: () -> Sheet
        def sheet
          names = [@percentiles.baseline, @percentiles.variant].map { |name| Text.safe(name) }
          Sheet.new(head: ["percentile", *names, "change", "interval"], body: @percentiles.rows.map { |one| row(one) })
        end

        private

        #: (Analysis::Percentiles::Row) -> Array[String]
        def row(percentile)
          comparison = percentile.comparison
          figures = Figures.new(comparison)
          means = [comparison.baseline_value, comparison.variant_value].map { |seconds| Numbers.quantity(seconds, "s") }
          [percentile.percent.to_s, *means, figures.change, figures.interval]
        end
      end
    end
  end
end
