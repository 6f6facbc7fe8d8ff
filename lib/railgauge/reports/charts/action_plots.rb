# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # The chart of where each action's time goes, with the time of its jobs after it.
      class ActionPlots < Plots
        MOST_BARS = 32 #: Integer
        JOBS = "jobs, after it" #: String

        #: () -> Chart[Segment]?
        def splits
          variants = experiment.variants.map(&:name)
          actions = findings.actions_on(workload.name).first(MOST_BARS / variants.size)
          rows = actions.product(variants).flat_map { |action, variant| segments(action, variant) }
          return if rows.uniq(&:part).size < 2

          title = "#{workload.name}: where the time goes"
          Chart.new(type: "stacks", title:, x: "#{label("time")} (#{Sheets::ActionCells::UNIT})", rows:)
        end

        private

        #: (Analysis::ActionFigures, String) -> Array[Segment]
        def segments(action, variant)
          parts = Sheets::ActionCells.parts_of(action, variant)
          parts[JOBS] = action.mean_of(variant, "job_time").to_f if parts.any?
          parts.select { |_, seconds| seconds.positive? }.map do |part, seconds|
            Segment.new(variant:, label: action.action, part:, x: Chart.short(seconds * 1000))
          end
        end
      end
    end
  end
end
