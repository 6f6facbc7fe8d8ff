# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # The charts of a workload's memory in the course of a trial.
      class MemoryPlots < Plots
        # Fields of a MemorySample, and the names of their curves.
        TOTALS = {pss: "PSS", rss: "RSS", private: "private"}.freeze #: Hash[Symbol, String]
        PLACES = {heap: "Ruby's heap", outside_heap: "outside it"}.freeze #: Hash[Symbol, String]
        MOST_WORKERS = 12 #: Integer
        POINTS_IN_A_MEAN_CURVE = (2..60) #: Range[Integer]

        # @rbs @samples: Hash[String, Array[Array[MemorySample]]]?

        # Each curve starts at zero, since a leak is lost beside all that a process holds.
        #: () -> Chart[Point]?
        def growth
          points = mean_curves(TOTALS.slice(:pss)).group_by(&:variant).values.flat_map do |curve|
            start = curve.fetch(0).y.to_f
            curve.map { |point| point.with(y: point.y.to_f - start, part: nil) }
          end
          chart("memory gained during a trial", "PSS gained", points, like: points.map { |point| point.y.abs }.max(1))
        end

        # Of the whole process tree.
        #: () -> Chart[Point]?
        def totals = chart("all processes", "memory", mean_curves(TOTALS), dashed: true)

        #: () -> Chart[Point]?
        def places = chart("where it lies", "memory", mean_curves(PLACES), dashed: true)

        # Those of the first round, since workers are alike but for chance.
        #: () -> Chart[Point]?
        def workers
          points = samples.flat_map do |variant, by_trial|
            Chart.thinned(by_trial.fetch(0), most_points / 3).flat_map { |sample| worker_points(variant, sample) }
          end
          chart("each worker, first round", "PSS", points) if points.uniq(&:part).size > 1
        end

        private

        # By variant, those of each trial.
        #: () -> Hash[String, Array[Array[MemorySample]]]
        def samples = @samples ||= trials_by_variant.transform_values { |trials| trials.map(&:memory_samples) }

        # `like` has the values that pick the unit.
        #: (String, String, Array[Point], ?dashed: bool, ?like: Array[Float | Integer]) -> Chart[Point]?
        def chart(subject, quantity, points, dashed: false, like: points.map(&:y))
          return if points.empty?

          unit = AxisUnit.suiting(like, "B")
          x = workload.kind_traits.runs_to_exit ? "time since the start (s)" : "#{workload.unit}s (count)"
          y = "#{quantity} (#{unit.name})"
          Chart.new(type: "lines", title: "#{workload.name}: #{subject}", x:, y:, dashed:, rows: unit.convert_y(points))
        end

        #: (String, MemorySample) -> Array[Point]
        def worker_points(variant, sample)
          sample.workers.first(MOST_WORKERS).each_with_index.map do |worker, index|
            Point.new(variant:, x: sample.at, y: worker.pss, part: "worker #{index + 1}")
          end
        end

        # For each variant and field, the mean over its trials.
        #: (Hash[Symbol, String]) -> Array[Point]
        def mean_curves(fields)
          samples.flat_map do |variant, by_trial|
            fields.flat_map do |field, part|
              moments(by_trial, field).map do |moment|
                Point.new(variant:, x: Chart.short(mean(moment, :at)), y: mean(moment, field), part:)
              end
            end
          end
        end

        # For each of some evenly spaced moments, a sample of every trial. None unless all trials have the field there.
        #: (Array[Array[MemorySample]], Symbol) -> Array[Array[MemorySample]]
        def moments(by_trial, field)
          count = [most_points / 2, *by_trial.map(&:size)].min.to_i.clamp(POINTS_IN_A_MEAN_CURVE)
          curves = by_trial.map do |trial_samples|
            Chart.thinned(trial_samples.select { |sample| sample.public_send(field) }, count)
          end
          sizes = curves.map(&:size).uniq
          (sizes.one? && sizes.fetch(0) > 1) ? curves.transpose : []
        end

        #: (Array[MemorySample], Symbol) -> Float
        def mean(moment, field)
          values = moment.map { |sample| sample.public_send(field).to_f }
          Stats::Descriptive.mean(values)
        end
      end
    end
  end
end
