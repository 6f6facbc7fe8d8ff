# frozen_string_literal: true

module Railgauge
  module Analysis
    module Memory
      # One trial's memory over its actions or, for a command, its seconds.
      class Curve
        # Places among the full collections: before the trial, and at its end. Those of the leak check follow.
        START = 0 #: Integer
        FINISH = 1 #: Integer
        # The last quarter's slope, against those of the two before it. A logarithm has 0.71 and 0.42.
        LEAST_SHARE_OF_THIRD_QUARTER = 0.75 #: Float
        LEAST_SHARE_OF_SECOND_QUARTER = 0.6 #: Float
        # A last quarter that is steeper than this many times the third is a step.
        MOST_STEEPENING = 3 #: Integer
        # Where the second, third and last quarters start.
        LATE_QUARTERS = [0.25, 0.5, 0.75].freeze #: Array[Float]

        # The actions or seconds that it spans.
        attr_reader :length #: Float
        attr_reader :final_pss #: Float

        # @rbs @pss_points: Array[[Float, Float]]
        # @rbs @collected: Array[MemorySample]

        # Whether the slopes of the late quarters are those of a straight line.
        #: (Array[Float]) -> bool
        def self.straight?(slopes)
          second, third, last = slopes.values_at(0, 1, 2).map(&:to_f)
          return false unless second && third && last

          holds_up = last >= third * LEAST_SHARE_OF_THIRD_QUARTER && last >= second * LEAST_SHARE_OF_SECOND_QUARTER
          holds_up && third >= last / MOST_STEEPENING
        end

        # Of points between two shares of the way to the last.
        #: (Array[[Float, Float]], Float, Float) -> Float
        def self.slope(points, from, to)
          length = points.last&.first.to_f
          chosen = points.select { |at, _| at.between?(from * length, to * length) }
          return 0.0 if chosen.uniq(&:first).size < 2

          Stats::Descriptive.slope(chosen)
        end

        #: (Trial) -> void
        def initialize(trial)
          samples = trial.memory_outline
          @length = (samples.last&.at || 0).to_f
          @final_pss = (samples.last&.pss || 0).to_f
          @pss_points = samples.map { |sample| [sample.at.to_f, sample.pss.to_f] }
          @collected = trial.collected_samples
        end

        #: () -> Integer
        def sample_count = @pss_points.size

        # Whether its garbage was collected on request, which a command's cannot be.
        #: () -> bool
        def collected? = @collected.any?

        #: () -> Array[HeapPool]
        def final_pools = @collected[FINISH]&.pools || []

        # Of PSS, between two shares of the length.
        #: (Float, Float) -> Float
        def slope(from, to) = Curve.slope(@pss_points, from, to)

        # The change of a field between the full collections that enclose the trial.
        #: () { (MemorySample) -> (Integer | Float | nil) } -> Float?
        def total_change
          return if @collected.size <= FINISH

          before = yield @collected.fetch(START)
          after = yield @collected.fetch(FINISH)
          after.to_f - before.to_f if before && after
        end

        # Of PSS, from the full collection that ends the trial to the last one.
        #: () -> Float?
        def lasting_slope
          points = @collected.drop(FINISH).map { |sample| [sample.at.to_f, sample.pss.to_f] } #: Array[[Float, Float]]
          Stats::Descriptive.slope(points) if points.size > 1
        end
      end
    end
  end
end
