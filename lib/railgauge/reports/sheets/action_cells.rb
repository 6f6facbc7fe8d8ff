# frozen_string_literal: true

module Railgauge
  module Reports
    module Sheets
      # The figures of the table by action, for some actions under some variants. A column of zeros is left out.
      class ActionCells
        # The fields of an Analysis::TimeSplit that add up to its time, and their headings.
        PARTS = {
          ruby: "Ruby", gc: "GC", database: "database", views: "views", outside: "outside", queue: "queue"
        }.freeze #: Hash[Symbol, String]
        # Metrics, and their headings.
        COUNTS = {"queries" => "queries", "outside_calls" => "calls", "jobs" => "jobs"}.freeze #: Hash[String, String]
        JOB_TIME = "job time" #: String
        # Times all have this unit, which leaves room for every column.
        UNIT = "ms" #: String

        # @rbs @figures: Hash[[String, String], Hash[String, Float]] -- by action and variant, then by heading
        # @rbs @decimals: Integer

        # By heading, in seconds.
        #: (Analysis::ActionFigures, String) -> Hash[String, Float]
        def self.parts_of(action, variant)
          split = action.splits.find { |one| one.variant == variant }
          split ? split.to_h.slice(*PARTS.keys).compact.transform_keys { |part| PARTS.fetch(part) } : {}
        end

        #: (Array[Analysis::ActionFigures], Array[String]) -> void
        def initialize(actions, variants)
          @figures = actions.product(variants).to_h do |action, variant|
            [[action.action, variant], figures_of(action, variant)]
          end
          quickest = @figures.values.filter_map { |figures| figures["time"] }.min
          @decimals = decimals_for(quickest.to_f)
        end

        # Of the time and its parts.
        #: () -> Array[String]
        def time_headings = ["time", *with_figures(PARTS.values)]

        # Of what stands beside them.
        #: () -> Array[String]
        def other_headings = with_figures([*COUNTS.values, JOB_TIME])

        #: () -> Array[String]
        def headings = time_headings + other_headings

        # Whether there is more to show than the table of the whole mix has.
        #: () -> bool
        def telling? = @figures.keys.uniq(&:first).size > 1 || time_headings.size > 1

        #: (String, String, Array[String]) -> Array[String]
        def row(action, variant, headings)
          figures = @figures.fetch([action, variant])
          headings.map do |heading|
            figure = figures[heading]
            next "" unless figure

            COUNTS.value?(heading) ? count(figure) : format("%.#{@decimals}f", figure * 1000)
          end
        end

        private

        #: (Analysis::ActionFigures, String) -> Hash[String, Float]
        def figures_of(action, variant)
          metrics = {"time" => "time", "job_time" => JOB_TIME}.merge(COUNTS)
          means = metrics.to_h { |metric, heading| [heading, action.mean_of(variant, metric)] }
          means.compact.merge(ActionCells.parts_of(action, variant))
        end

        #: (Array[String]) -> Array[String]
        def with_figures(headings)
          headings.select { |heading| @figures.values.any? { |figures| figures[heading]&.positive? } }
        end

        #: (Float) -> Integer
        def decimals_for(seconds)
          return 3 if seconds < 0.001

          (seconds < 0.1) ? 2 : 1
        end

        #: (Float) -> String
        def count(mean) = (mean >= 100) ? Numbers.grouped(mean.round) : format("%g", mean.round(2))
      end
    end
  end
end
