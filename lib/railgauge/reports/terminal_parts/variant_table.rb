# frozen_string_literal: true

module Railgauge
  module Reports
    module TerminalParts
      # The table for one variant on one workload: against the baseline or, if it is alone, by itself.
      class VariantTable
        VERDICT_COLUMN = 5 #: Integer
        HEADINGS = {guard: "  guards:", exploratory: "  exploratory:"}.freeze #: Hash[Symbol, String]
        WIDEST_ACTION = 20 #: Integer

        # @rbs @findings: Analysis::Findings
        # @rbs @workload: Analysis::Summary
        # @rbs @variant: String
        # @rbs @baseline: String

        #: (Analysis::Findings, Analysis::Summary, String) -> void
        def initialize(findings, workload, variant)
          @findings = findings
          @workload = workload
          @variant = variant
          @baseline = findings.run.experiment.baseline_of(variant)
        end

        #: () -> Array[String]
        def lines = (@baseline == @variant) ? description_lines : comparison_lines

        private

        #: () -> String
        def title = Prose::Caption.new(@findings, @workload).to_s

        #: () -> Array[String]
        def description_lines
          descriptions = @findings.descriptions_of(@workload.name, @variant)
          shown = descriptions.reject { |one| @findings.unused?(@workload.name, one.metric, [@variant]) }
          rows = shown.map { |description| description_row(description) }
          rows.empty? ? [] : titled(%w[mean lowest highest], rows)
        end

        #: (Analysis::Description) -> Array[String]
        def description_row(description)
          readings = [description.mean, description.min, description.max]
          values = readings.map { |reading| Figures.value(description.metric, reading, like: description.mean) }
          name = Figures.label(description.metric, per: @workload.unit)
          ["  #{with_rounds(name, description.rounds)}", *values]
        end

        #: () -> Array[String]
        def comparison_lines
          rows = comparison_rows
          return [] if rows.empty?

          headings = [Text.safe(@baseline), Text.safe(@variant), "change"]
          return titled(headings, rows) if grid(["", *headings], rows).fits?

          # Long names would push the verdicts off the screen, and cut short they might read alike.
          longer_title = Text.wrap("#{title} · #{Text.safe(@variant)} against #{Text.safe(@baseline)}")
          longer_title + grid(["", "baseline", "variant", "change"], rows).lines
        end

        # The title stands beside the headings if there is room, or else above them.
        #: (Array[String], Array[Array[String]]) -> Array[String]
        def titled(headings, rows)
          beside = grid([title, *headings], rows)
          return beside.lines if beside.fits?

          Text.wrap(title) + grid(["", *headings], rows).lines
        end

        #: (Array[String], Array[Array[String]]) -> Grid
        def grid(head, rows) = Grid.new([head, *rows], left: [VERDICT_COLUMN])

        #: () -> Array[Array[String]]
        def comparison_rows
          ratings = Ratings::VariantRatings.of(@findings, @workload.name, @variant)&.to_a || []
          widths = end_widths(ratings.map(&:comparison))
          ratings.group_by(&:role).flat_map do |role, own|
            heading = HEADINGS[role]
            rows = own.map { |rating| comparison_row(rating, heading ? "    " : "  ", widths) }
            heading ? [[heading], *rows] : rows
          end
        end

        # Of the widest low end and the widest high end, so that all intervals line up.
        #: (Array[Comparison]) -> Array[Integer]
        def end_widths(comparisons)
          intervals = comparisons.map { |comparison| Figures.new(comparison).ends }
          [0, 1].map { |side| intervals.map { |ends| Text.width(ends.fetch(side, "")) }.max.to_i }
        end

        #: (Ratings::Rating, String, Array[Integer]) -> Array[String]
        def comparison_row(rating, indent, widths)
          figures = Figures.new(rating.comparison)
          ends = figures.ends.each_with_index.map { |text, side| Text.rjust(text, widths.fetch(side)) }
          name = indent + with_rounds(name_of(rating), rating.comparison.rounds)
          [name, *figures.values, figures.change, Figures.bracketed(ends), rating.word]
        end

        #: (Ratings::Rating) -> String
        def name_of(rating)
          action = rating.action
          short_action = Text.truncate_start(Text.safe(action), WIDEST_ACTION) if action
          rating.with(action: short_action).label(per: @workload.unit)
        end

        # A row that rests on fewer rounds than its table says how many.
        #: (String, Integer) -> String
        def with_rounds(name, rounds)
          return name if rounds >= @workload.rounds

          noun = @findings.run.plan.imported_from ? "run" : "round"
          "#{name}, #{Numbers.count(rounds, noun)}"
        end
      end
    end
  end
end
