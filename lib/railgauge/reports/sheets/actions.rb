# frozen_string_literal: true

module Railgauge
  module Reports
    module Sheets
      # A table of each action's share of a workload, and of where its time goes under each variant.
      class Actions
        MOST_ROWS = 400 #: Integer

        # @rbs @workload: String
        # @rbs @actions: Array[Analysis::ActionFigures]
        # @rbs @variants: Array[String]
        # @rbs @cells: ActionCells

        #: (Analysis::Findings, String) -> void
        def initialize(findings, workload)
          @workload = workload
          @variants = findings.run.experiment.variants.map(&:name)
          @actions = findings.actions_on(workload).first(MOST_ROWS / @variants.size)
          @cells = ActionCells.new(@actions, @variants)
        end

        #: () -> Sheet?
        def sheet
          return unless @cells.telling?

          headings = @cells.headings
          head = ["#{@workload}, in #{ActionCells::UNIT}", "share", "variant", *headings]
          Sheet.new(head:, body: @actions.flat_map { |action| rows(action, headings) }, word_columns: [2])
        end

        private

        # Only the first names the action.
        #: (Analysis::ActionFigures, Array[String]) -> Array[Array[String]]
        def rows(action, headings)
          @variants.each_with_index.map do |variant, index|
            names = index.zero? ? [action.action, Numbers.whole_percent(action.share)] : ["", ""]
            [*names, variant, *@cells.row(action.action, variant, headings)]
          end
        end
      end
    end
  end
end
