# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # How long the actions of a tally took under its full load. A slice starts with an empty queue, so the plain
      # mean of its actions is too low, and by more the longer a variant's queue is.
      class Latencies
        # @rbs @durations: Array[Float]
        # @rbs @ramp: Hash[Integer, bool]
        # @rbs @steady: Array[Float]
        # @rbs @scale: Float

        # `ramp` has the indexes of the actions that met less than the full load. `true_mean` is what all would have
        # taken on average under it, where that is known.
        #: (Array[Float], ramp: Array[Integer], true_mean: Float?) -> void
        def initialize(durations, ramp:, true_mean:)
          @durations = durations
          @ramp = ramp.to_h { |index| [index, true] }
          @steady = durations.reject.with_index { |_, index| @ramp.key?(index) }
          @scale = true_mean ? true_mean / Stats::Descriptive.mean(@steady) : 1.0
        end

        # By metric.
        #: () -> Hash[String, Float]
        def readings = {"time" => mean_of(@steady)}.merge(Stats::Descriptive.at_each(@steady.sort, Metric::SPREAD))

        # By the name of each action and then by metric. One that never met the full load is left out.
        # `names` says which action each duration belongs to.
        #: (Array[String]) -> Hash[String, Hash[String, Float]]
        def by_action(names)
          by_name = {} #: Hash[String, Array[Float]]
          @durations.each_with_index do |seconds, index|
            (by_name[names.fetch(index)] ||= []) << seconds unless @ramp.key?(index)
          end
          by_name.transform_values { |own| {"time" => mean_of(own), "p90" => Stats::Descriptive.percentile(own, 90)} }
        end

        private

        #: (Array[Float]) -> Float
        def mean_of(durations) = Stats::Descriptive.mean(durations) * @scale
      end
    end
  end
end
