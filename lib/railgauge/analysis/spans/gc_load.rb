# frozen_string_literal: true

module Railgauge
  module Analysis
    module Spans
      # What the GC did in one variant's trials of a workload.
      class GcLoad
        attr_reader :name #: String

        # @rbs @trials: Array[Trial]
        # @rbs @actions: Integer

        # `actions` is the length of a trial.
        #: (String, Array[Round], actions: Integer) -> void
        def initialize(variant, rounds, actions:)
          @name = variant
          @trials = rounds.filter_map { |round| round.trial(variant) }
          @actions = actions
        end

        # In a mean trial.
        #: () -> Float
        def majors = mean_of(diagnostics("major_collections")) || 0.0

        #: () -> bool
        def lacks_major? = diagnostics("major_collections").any?(&:zero?)

        #: () -> bool
        def never_collects? = diagnostics("collections").then { |counts| counts.any? && counts.all?(&:zero?) }

        # The timed seconds of a mean trial.
        #: () -> Float
        def seconds
          spans = @trials.map { |trial| trial.diagnostics["load_seconds"] || trial.readings["time"].to_f * @actions }
          mean_of(spans).to_f
        end

        # The part of those that the GC took. Nil where Ruby does not time it.
        #: () -> Float?
        def share
          gc_seconds = mean_of(@trials.filter_map { |trial| trial.readings["gc_time"] })
          gc_seconds * @actions / seconds if gc_seconds && seconds.positive?
        end

        # What one major GC costs against them, going by the one in each warm-up. Nil if none was timed.
        #: () -> Float?
        def major_share
          costs = diagnostics("major_gc_seconds")
          Stats::Descriptive.median(costs) / seconds if costs.any? && seconds.positive?
        end

        private

        #: (String) -> Array[Float]
        def diagnostics(name) = @trials.filter_map { |trial| trial.diagnostics[name] }

        #: (Array[Float]) -> Float?
        def mean_of(values) = values.empty? ? nil : Stats::Descriptive.mean(values)
      end
    end
  end
end
