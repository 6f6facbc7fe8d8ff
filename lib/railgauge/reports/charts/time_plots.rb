# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # The charts of how long a workload's actions and users took.
      class TimePlots < Plots
        # One slow action would flatten the other bars.
        PERCENTILES = (Metric::PERCENTILES.keys - ["max"]).freeze #: Array[String]
        # The share of actions that is left off each end of the distribution's axis, in percent.
        TAIL = 0.25 #: Float
        # The factor by which that axis then reaches further, so that a curve can fall off.
        ROOM = 1.1 #: Float
        FEWEST_DURATIONS = 5 #: Integer

        #: () -> Chart[Bar]?
        def percentiles
          descriptions = PERCENTILES.flat_map { |metric| descriptions_of(metric) }
          return if descriptions.empty?

          unit = AxisUnit.suiting(descriptions.map(&:mean), "s")
          rows = descriptions.map do |description|
            Bar.new(variant: description.variant, label: description.metric, y: unit.convert(description.mean))
          end
          title = "#{workload.name}: percentiles"
          Chart.new(type: "bars", title:, x: "percentile", y: "time (#{unit.name})", rows:)
        end

        #: () -> Chart[Point]?
        def distribution
          points = density_points
          return if points.empty?

          unit = AxisUnit.suiting(points.map(&:x), "s")
          Chart.new(
            type: "lines", title: "#{workload.name}: distribution", rows: unit.convert_x(points), log: true,
            x: "time per #{workload.unit} (#{unit.name}, log scale)", y: "share of #{workload.unit}s (%)"
          )
        end

        #: () -> Chart[Point]?
        def users
          points = trials_by_variant.flat_map { |variant, trials| finishing_points(variant, trials) }
          return if points.empty?

          unit = AxisUnit.suiting(points.map(&:x), "s")
          Chart.new(
            type: "lines", title: workload.name, rows: unit.convert_x(points),
            x: "time to finish (#{unit.name})", y: "users finished (%)"
          )
        end

        #: () -> Chart[Point]?
        def warmup
          curves = workload.pilot&.curves || {}
          points = curves.flat_map { |variant, curve| warmup_points(variant, curve) }
          return if points.empty?

          unit = AxisUnit.suiting(points.map(&:y), "s")
          Chart.new(
            type: "lines", title: workload.name, rows: unit.convert_y(points),
            x: "block of the pilot (number)", y: "#{label("time")} (#{unit.name})"
          )
        end

        private

        # All variants' curves span the same times.
        #: () -> Array[Point]
        def density_points
          distributions = trials_by_variant.transform_values { |trials| Analysis::Distribution.new(trials) }
          distributions.select! { |_, distribution| distribution.seconds.size >= FEWEST_DURATIONS }
          shortest, longest = distributions.values.flat_map { |distribution| without_tails(distribution) }.minmax
          return [] unless shortest && longest

          distributions.flat_map do |variant, distribution|
            density = distribution.density(shortest / ROOM, longest * ROOM, most_points)
            density.map { |seconds, share| Point.new(variant:, x: seconds, y: (share * 100).round(3)) }
          end
        end

        # The shortest and the longest time that are shown.
        #: (Analysis::Distribution) -> Array[Float]
        def without_tails(distribution)
          [TAIL, 100 - TAIL].map { |percent| Stats::Descriptive.at(distribution.seconds, percent) }
        end

        #: (String, Array[Trial]) -> Array[Point]
        def finishing_points(variant, trials)
          times = Stats::Descriptive.quantiles(trials.flat_map(&:user_seconds).sort, most_points)
          times.each_with_index.map do |seconds, index|
            Point.new(variant:, x: seconds, y: Chart.short((index + 1) * 100.0 / times.size))
          end
        end

        # Two blocks make no curve.
        #: (String, Array[Float]) -> Array[Point]
        def warmup_points(variant, curve)
          return [] if curve.size <= 2

          points = curve.each_with_index.map { |seconds, index| Point.new(variant:, x: index + 1, y: seconds) }
          Chart.thinned(points, most_points)
        end
      end
    end
  end
end
