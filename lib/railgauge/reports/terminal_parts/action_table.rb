# frozen_string_literal: true

module Railgauge
  module Reports
    module TerminalParts
      # The table of where each action's time goes, under one variant and its baseline.
      class ActionTable
        WIDEST_ACTION = 36 #: Integer
        WIDEST_VARIANT = 14 #: Integer
        HEADING = "  by action, in #{Sheets::ActionCells::UNIT}".freeze #: String

        # @rbs @actions: Array[Analysis::ActionFigures]
        # @rbs @variant: String
        # @rbs @variants: Array[String]
        # @rbs @cells: Sheets::ActionCells

        #: (Analysis::Findings, String, String) -> void
        def initialize(findings, workload, variant)
          @actions = findings.actions_on(workload)
          @variant = variant
          @variants = [findings.run.experiment.baseline_of(variant), variant].uniq
          @cells = Sheets::ActionCells.new(@actions, @variants)
        end

        # What has no room beside the times gets a table of its own.
        #: () -> Array[String]
        def lines
          return [] unless @cells.telling?

          whole = grid(@cells.headings)
          return with_captions(whole) { |action| caption(action) } if whole.fits? || @cells.other_headings.empty?

          with_captions(grid(@cells.time_headings)) { |action| caption(action) } +
            with_captions(grid(@cells.other_headings)) { |action| name_of(action) }
        end

        private

        #: (Array[String]) -> Grid
        def grid(headings)
          rows = @actions.product(@variants.zip(labels)).map do |action, (variant, label)|
            ["      #{label}", *@cells.row(action.action, variant, headings)]
          end
          Grid.new([[HEADING, *headings], *rows])
        end

        # Cut short, two names might read alike.
        #: () -> Array[String]
        def labels
          names = @variants.map { |variant| Text.safe(variant) }
          return names if names.all? { |name| Text.width(name) <= WIDEST_VARIANT }

          %w[baseline variant].last(names.size)
        end

        # The block gives the line that stands above an action's rows.
        #: (Grid) { (Analysis::ActionFigures) -> String } -> Array[String]
        def with_captions(grid)
          lines = grid.lines
          rows = lines.drop(1).each_slice(@variants.size).with_index.flat_map do |own, index|
            Text.wrap(yield(@actions.fetch(index)), first: "    ", rest: "        ") + own
          end
          lines.first(1) + rows
        end

        #: (Analysis::ActionFigures) -> String
        def name_of(action) = Text.truncate_start(Text.safe(action.action), WIDEST_ACTION)

        # A single action's share and changes are those of the mix.
        #: (Analysis::ActionFigures) -> String
        def caption(action)
          return name_of(action) if @actions.one?

          job_time = action.comparison_of(@variant, "job_time")
          changes = [action.comparison_of(@variant, "time"), (job_time if job_time&.changed?)].compact.map do |one|
            "#{one.metric.tr("_", " ")} #{Figures.new(one).change_with_interval}"
          end
          [name_of(action), "#{Numbers.whole_percent(action.share)} of the mix", *changes].join(" · ")
        end
      end
    end
  end
end
