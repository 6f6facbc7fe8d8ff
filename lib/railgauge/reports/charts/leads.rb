# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # The charts of a workload's changes beside the primary ones, in percent.
      class Leads < Plots
        MOST_ACTIONS = 40 #: Integer

        # Of the whole mix. The band is the narrowest of their margins.
        #: () -> Chart[Interval]?
        def guards
          margin = guards_of_variants.reject(&:action).map(&:margin).min
          chart("guards", rows_of(:guard), margin) if margin
        end

        #: () -> Chart[Interval]?
        def exploratory = chart("exploratory", rows_of(:exploratory), experiment.margin)

        #: () -> Chart[Interval]?
        def actions
          actions = findings.actions_on(workload.name)
          return if actions.size < 2

          time_guard = guards_of_variants.find { |guard| guard.action && guard.metric.name == "time" }
          rows = actions.first(MOST_ACTIONS).flat_map { |action| action_rows(action) }
          chart("time", rows, time_guard&.margin || experiment.margin)
        end

        private

        #: () -> Array[Analysis::Verdicts::Guard]
        def guards_of_variants = findings.verdicts_on(workload.name).flat_map(&:guards).map(&:guard)

        #: (Symbol) -> Array[Interval]
        def rows_of(role)
          of_the_mix = Ratings::VariantRatings.on(findings, workload.name).reject(&:action)
          of_the_mix.select { |rating| rating.role == role }.filter_map do |rating|
            Interval.of_rating(Figures.metric_name(rating.comparison.metric, per: workload.unit), rating)
          end
        end

        #: (Analysis::ActionFigures) -> Array[Interval]
        def action_rows(action)
          action.comparisons.select { |comparison| comparison.metric == "time" }.filter_map do |comparison|
            ratings = Ratings::VariantRatings.of(findings, workload.name, comparison.variant)
            Interval.of_rating(action.action, ratings.rate(comparison, action: action.action)) if ratings
          end
        end

        #: (String, Array[Interval], Float) -> Chart[Interval]?
        def chart(subject, rows, margin)
          return if rows.empty?

          title = "#{workload.name}: #{subject}"
          Chart.new(type: "leads", title:, x: ChangeAxis::TITLE, margin: ChangeAxis.margin(margin), rows:)
        end
      end
    end
  end
end
