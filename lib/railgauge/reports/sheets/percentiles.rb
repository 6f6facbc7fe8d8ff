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
        def sheet = Sheet.new(head: head_with([@percentiles.baseline, @percentiles.variant]), body:)

        # For the terminal, where long names have room only in the title.
        #: () -> Array[String]
        def lines
          pair = "#{@percentiles.variant} against #{@percentiles.baseline}"
          title = Text.wrap(Text.safe("Percentiles of #{pair} on #{@percentiles.workload}:"))
          title + Grid.new([head_with(%w[baseline variant]), *body]).lines
        end

        private

        #: (Array[String]) -> Array[String]
        def head_with(names) = ["percentile", *names, "change", "interval"]

        #: () -> Array[Array[String]]
        def body = @percentiles.rows.map { |percentile| row(percentile) }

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
