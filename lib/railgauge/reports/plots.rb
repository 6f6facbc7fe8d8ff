# frozen_string_literal: true

module Railgauge
  module Reports
    # The charts of one workload's own readings. Each is nil where there is nothing to draw.
    class Plots
      # Points for all curves of one kind together, which keeps a page small however large the run.
      BUDGET = 2400 #: Integer
      # The share of actions that is left off each end of the distribution's axis, in percent.
      TAIL = 0.25 #: Float

      # @rbs @findings: Analysis::Findings
      # @rbs @workload: Analysis::Summary
      # @rbs @rounds: Array[Round]
      # @rbs @trials: Hash[String, Array[Trial]]
      # @rbs @points: Integer

      #: (Analysis::Findings, Analysis::Summary) -> void
      def initialize(findings, workload)
        @findings = findings
        @workload = workload
        @rounds = findings.run.rounds_of(workload.name)
        variants = findings.run.experiment.variants.map(&:name)
        home = findings.run.home_rounds_of(workload.name)
        @trials = variants.to_h { |name| [name, home.filter_map { |round| round.trial(name) }] }.reject { |_, trials| trials.empty? }
        @points = (BUDGET / variants.size / findings.workloads.size).clamp(12, 120)
      end

      #: () -> Chart?
      def percentiles
        all = Metric::PERCENTILES.keys.flat_map { |metric| means(metric).map { |variant, seconds| [variant, metric, seconds] } }
        # One slow action would flatten the other bars.
        scaled("bars", all.reject { |row| row[1] == "max" }, 2, "s") { |unit| {title: "#{@workload.name}: percentiles", x: "percentile", y: "time (#{unit})"} }
      end

      #: () -> Chart?
      def distribution
        all = @trials.transform_values { |trials| Analysis::Distribution.new(trials) }.select { |_, each| each.seconds.size >= 5 }
        from, to = all.values.flat_map { |each| [TAIL, 100 - TAIL].map { |percent| Stats::Descriptive.at(each.seconds, percent) } }.minmax
        return unless from && to

        rows = all.flat_map { |variant, each| each.density(from / 1.1, to * 1.1, @points).map { |seconds, share| [variant, seconds, (share * 100).round(3)] } }
        scaled("lines", rows, 1, "s") { |unit| {title: "#{@workload.name}: distribution", x: "time per #{@workload.unit} (#{unit}, log scale)", y: "share of #{@workload.unit}s (%)", log: true} }
      end

      # Imported runs have no partner, so their own values are shown.
      #: () -> Chart?
      def rounds
        experiment = @findings.run.experiment
        metric = experiment.primary_of(@workload.name).fetch(0)
        return values(metric) if @findings.run.plan.imported_from || experiment.candidates.empty?

        rows = experiment.candidates.flat_map { |variant| changes(variant.name, experiment.baseline_of(variant.name), metric) }
        Chart.new(type: "rounds", title: "#{@workload.name}: #{label(metric)}", x: (@findings.hosts.size > 1) ? "round" : "round (in time order)", y: "change (%)", margin: Forests.new(@findings).margin, rows:) if rows.any?
      end

      #: () -> Chart?
      def users
        rows = @trials.flat_map do |variant, trials|
          sorted = Stats::Descriptive.quantiles(trials.flat_map(&:user_seconds).sort, @points)
          sorted.each_with_index.map { |seconds, index| [variant, seconds, Chart.short((index + 1) * 100.0 / sorted.size)] }
        end
        scaled("lines", rows, 1, "s") { |unit| {title: @workload.name, x: "time to finish (#{unit})", y: "users finished (%)"} }
      end

      #: () -> Chart?
      def warmup
        curves = (@workload.pilot&.curves || {}).select { |_, curve| curve.size > 2 }
        rows = curves.flat_map { |variant, curve| Chart.thinned(curve.each_with_index.map { |seconds, index| [variant, index + 1, seconds] }, @points) }
        scaled("lines", rows, 2, "s") { |unit| {title: @workload.name, x: "block of the pilot (number)", y: "#{label("time")} (#{unit})"} }
      end

      #: () -> Chart?
      def startup = values("startup")

      # The mean over rounds of the whole tree.
      #: () -> Chart?
      def memory
        rows = @trials.flat_map { |variant, trials| %w[pss rss private].flat_map { |field| mean_curve(trials, field).map { |at, bytes| [variant, at, bytes, field.sub(/\A.ss/, &:upcase)] } } }
        scaled("lines", rows, 2, "B") { |unit| {title: "#{@workload.name}: all processes", x: memory_axis, y: "memory (#{unit})"} }
      end

      # Those of the first round, since workers are alike but for chance.
      #: () -> Chart?
      def workers
        rows = @trials.flat_map do |variant, trials|
          samples = Chart.thinned(trials.fetch(0).memory, @points / 3)
          samples.flat_map { |sample| sample["workers"].first(12).each_with_index.map { |sizes, index| [variant, sample["at"], sizes["pss"], "worker #{index + 1}"] } }
        end
        scaled("lines", rows, 2, "B") { |unit| {title: "#{@workload.name}: each worker, first round", x: memory_axis, y: "PSS (#{unit})"} } if rows.uniq(&:last).size > 1
      end

      #: () -> Chart?
      def heap
        fields = {"heap" => "Ruby's heap", "outside_heap" => "outside it"}
        rows = @trials.flat_map { |variant, trials| fields.flat_map { |field, part| mean_curve(trials, field).map { |at, bytes| [variant, at, bytes, part] } } }
        scaled("lines", rows, 2, "B") { |unit| {title: "#{@workload.name}: where it lies", x: memory_axis, y: "memory (#{unit})"} }
      end

      #: () -> Chart?
      def collections = (values("gc_time") if means("gc_time").values.any?(&:positive?))

      private

      #: (String) -> String
      def label(metric) = Figures.label(metric, per: @workload.unit)

      #: () -> String
      def memory_axis = (@workload.kind == "command") ? "time since the start (s)" : "#{@workload.unit}s (count)"

      #: (String) -> Hash[String, Float]
      def means(metric) = @findings.descriptions.select { |each| each.workload == @workload.name && each.metric == metric }.to_h { |each| [each.variant, each.mean] }

      #: (String) -> Chart?
      def values(metric)
        rows = @trials.flat_map { |variant, trials| Chart.thinned(trials.filter_map { |trial| trial.readings[metric] }.sort, @points).map { |value| [variant, value] } }
        scaled("dots", rows, 1, Metric::TABLE[metric]&.unit.to_s) { |unit| {title: "#{@workload.name}: each trial", x: "#{label(metric)} (#{unit.empty? ? "as given" : unit.sub("/s", "a second")})"} }
      end

      #: (String, String, String) -> Array[Array[untyped]]
      def changes(variant, baseline, metric)
        rows = @rounds.filter_map do |round|
          before, after = round.reading(baseline, metric), round.reading(variant, metric)
          [variant, round.number, Chart.short((after / before - 1) * 100)] if after && before&.positive?
        end
        Chart.thinned(rows, @points)
      end

      #: (Array[Trial], String) -> Array[Array[Float]]
      def mean_curve(trials, field)
        curves = trials.map { |trial| Chart.thinned(trial.memory.select { |sample| sample[field] }, [@points / 2, *trials.map { |each| each.memory.size }].min.to_i.clamp(2, 60)) }
        return [] unless curves.all? { |curve| curve.size > 1 && curve.size == curves.fetch(0).size }

        curves.transpose.map { |samples| ["at", field].map { |name| Chart.short(Stats::Descriptive.mean(samples.map { |sample| sample[name].to_f })) } }
      end

      # A chart with one column in a fitting unit, whose name the block gets.
      #: (String, Array[Array[untyped]], Integer, String) { (String) -> Hash[Symbol, untyped] } -> Chart?
      def scaled(type, rows, column, unit)
        return if rows.empty?

        name, size = Numbers.scale(unit, Stats::Descriptive.median(rows.map { |row| row[column].to_f }))
        Chart.new(type:, rows: rows.map { |row| row.dup.tap { |copy| copy[column] = Chart.short(row[column] / size) } }, **yield(name))
      end
    end
  end
end
