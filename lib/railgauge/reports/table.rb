# frozen_string_literal: true

module Railgauge
  module Reports
    # The terminal's table for one variant on one workload: against the baseline or, if it is alone, by itself.
    class Table
      # @rbs @findings: Analysis::Findings
      # @rbs @workload: Analysis::Summary
      # @rbs @variant: String

      #: (Analysis::Findings, Analysis::Summary, String) -> void
      def initialize(findings, workload, variant)
        @findings = findings
        @workload = workload
        @variant = variant
      end

      #: () -> Array[String]
      def lines = (experiment.baseline_of(@variant) == @variant) ? described : compared

      private

      #: () -> Experiment
      def experiment = @findings.run.experiment

      #: () -> String
      def title = Caption.new(@findings, @workload).to_s

      #: () -> Array[String]
      def described
        rows = @findings.descriptions_of(@workload.name, @variant).map do |each|
          values = [each.mean, each.min, each.max].map { |value| Figures.value(each.metric, value, like: each.mean) }
          ["  #{label(each.metric, each.rounds)}", *values]
        end
        rows.empty? ? [] : under_title(%w[mean lowest highest], rows)
      end

      # Long names would push the verdicts off the screen, and cut short they might read alike.
      #: () -> Array[String]
      def compared
        rows = comparison_rows
        return [] if rows.empty?

        names = [experiment.baseline_of(@variant), @variant].map { |name| Text.safe(name) }
        return under_title([*names, "change"], rows) if grid(["", *names, "change"], rows).fits?

        Text.wrap("#{title} · #{names.reverse.join(" against ")}") + grid(["", "baseline", "variant", "change"], rows).lines
      end

      #: (Array[String], Array[Array[String]]) -> Array[String]
      def under_title(columns, rows)
        beside = grid([title, *columns], rows)
        beside.fits? ? beside.lines : Text.wrap(title) + grid(["", *columns], rows).lines
      end

      #: (Array[String], Array[Array[String]]) -> Grid
      def grid(head, rows) = Grid.new([head, *rows], left: [5])

      #: () -> Array[Array[String]]
      def comparison_rows
        comparisons = @findings.comparisons_of(@workload.name, @variant)
        widths = [0, 1].map { |side| comparisons.map { |each| Figures.new(each).ends.to_a.fetch(side, "").size }.max.to_i }
        primary, others = comparisons.partition(&:primary)
        rows = primary.map { |comparison| row(comparison, "  ", widths) }
        others.empty? ? rows : [*rows, ["  exploratory:"], *others.map { |comparison| row(comparison, "    ", widths) }]
      end

      #: (Comparison, String, Array[Integer]) -> Array[String]
      def row(comparison, indent, widths)
        figures = Figures.new(comparison)
        ends = figures.ends&.each_with_index&.map { |text, side| text.rjust(widths.fetch(side)) }
        interval = ends ? "[#{ends.join(", ")}]" : ""
        [indent + label(comparison.metric, comparison.rounds), *figures.values, figures.change, interval, comparison.verdict]
      end

      #: (String, Integer) -> String
      def label(metric, rounds) = "#{Figures.label(metric, per: @workload.unit)}#{", #{Numbers.count(rounds, @findings.run.plan.imported_from ? "run" : "round")}" if rounds < @workload.rounds}"
    end
  end
end
