# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # The charts that have a mark for each round or trial of a workload.
      class TrialPlots < Plots
        # Imported runs have no partner, so their own values are shown.
        #: () -> Chart[Row]?
        def rounds
          metric = experiment.primary_of(workload.name).fetch(0)
          return readings(metric) if findings.run.plan.imported_from || experiment.candidates.empty?
          return readings(metric) if Metric::TABLE[metric]&.absolute?

          changes(metric)
        end

        #: () -> Chart[Dot]?
        def startup = readings("startup")

        #: () -> Chart[Dot]?
        def collections
          readings("gc_time") if descriptions_of("gc_time").map(&:mean).any?(&:positive?)
        end

        private

        #: (String) -> Chart[Point]?
        def changes(metric)
          rows = experiment.candidates.flat_map { |variant| change_points(variant.name, metric) }
          return if rows.empty?

          x = (findings.rounds_by_host.size > 1) ? "round" : "round (in time order)"
          margin = ChangeAxis.margin(experiment.margin_of(metric))
          Chart.new(type: "rounds", title: "#{workload.name}: #{label(metric)}", x:, y: "change (%)", margin:, rows:)
        end

        #: (String, String) -> Array[Point]
        def change_points(variant, metric)
          baseline = experiment.baseline_of(variant)
          points = findings.run.rounds_of(workload.name).filter_map do |round|
            before = round.reading(baseline, metric)
            after = round.reading(variant, metric)
            Point.new(variant:, x: round.number, y: ChangeAxis.percent(after / before)) if after && before&.positive?
          end
          Chart.thinned(points, most_points)
        end

        #: (String) -> Chart[Dot]?
        def readings(metric)
          dots = trials_by_variant.flat_map { |variant, trials| dots_of(variant, trials, metric) }
          return if dots.empty?

          unit = AxisUnit.suiting(dots.map(&:x), Figures.unit_of(metric))
          unit_name = unit.name.empty? ? "as given" : unit.name.sub("/s", "a second")
          rows = dots.map { |dot| dot.with(x: unit.convert(dot.x)) }
          Chart.new(type: "dots", title: "#{workload.name}: each trial", x: "#{label(metric)} (#{unit_name})", rows:)
        end

        #: (String, Array[Trial], String) -> Array[Dot]
        def dots_of(variant, trials, metric)
          values = trials.filter_map { |trial| trial.readings[metric] }.sort
          Chart.thinned(values, most_points).map { |value| Dot.new(variant:, x: Figures.scaled(metric, value)) }
        end
      end
    end
  end
end
