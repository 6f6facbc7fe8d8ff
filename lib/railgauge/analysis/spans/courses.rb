# frozen_string_literal: true

module Railgauge
  module Analysis
    module Spans
      # The courses of a workload's processes: those of its trials, or those of the late half of its pilot.
      class Courses
        # More would add nothing to what is known of a trend, and a merged run may have thousands.
        MOST_ROUNDS = 60 #: Integer
        # Over a span. A machine's own drift can pass for less.
        LEAST_SLOWING = 0.15 #: Float

        # @rbs @replicates: Array[Hash[String, Course]] -- of the processes that played the same actions, by variant

        # One round alone cannot tell a variant's trend from a process's.
        #: (Array[Round]) -> Courses
        def self.of_rounds(rounds)
          return new([]) if rounds.one?

          new(rounds.first(MOST_ROUNDS).map { |round| round.trials.to_h { |trial| [trial.variant, trial.durations] } })
        end

        #: (Pilot) -> Courses
        def self.of_pilot(pilot)
          new([pilot.curves.transform_values { |curve| curve.last([curve.size / 2, Course::PARTS].max) }])
        end

        # Takes the seconds of each action, by variant, for each set of processes.
        #: (Array[Hash[String, Array[Float]]]) -> void
        def initialize(durations)
          @replicates = durations.map do |by_variant|
            by_variant.transform_values { |seconds| Course.of(seconds) }.compact
          end
        end

        #: (String, baseline: String) -> Drift?
        def drift(variant, baseline:) = Drift.of(pairs_of(variant, baseline), &:sure?)

        # One that a few more rounds may make sure.
        #: (String, baseline: String) -> Drift?
        def hinted_drift(variant, baseline:) = Drift.of(pairs_of(variant, baseline), &:hinted?)

        # How much longer its actions take at the end of a span than at the start. Nil unless they keep slowing.
        #: (String) -> Float?
        def slowing(variant)
          trend = steep_trend(variant)
          return unless trend

          Math.exp(trend.change) - 1 if trend.always_rising? || (series_of(variant).size > 2 && trend.sure?)
        end

        # Whether a few more rounds may show that.
        #: (String) -> bool
        def may_be_slowing?(variant) = slowing(variant).nil? && (steep_trend(variant)&.hinted? || false)

        private

        #: (String, String) -> Array[[Course, Course]]
        def pairs_of(variant, baseline)
          with_both = @replicates.select { |courses| courses.key?(baseline) && courses.key?(variant) }
          with_both.map { |courses| [courses.fetch(baseline), courses.fetch(variant)] }
        end

        #: (String) -> Array[Array[Float]]
        def series_of(variant) = @replicates.filter_map { |courses| courses[variant]&.typical }

        #: (String) -> Stats::Trend?
        def steep_trend(variant)
          series = series_of(variant)
          return if series.empty?

          trend = Stats::Trend.new(series)
          trend unless trend.change < LEAST_SLOWING || trend.levels_off?
        end
      end
    end
  end
end
