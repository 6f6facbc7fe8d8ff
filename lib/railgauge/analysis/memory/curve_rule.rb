# frozen_string_literal: true

module Railgauge
  module Analysis
    module Memory
      # Judges the shape of one variant's memory by its PSS alone, for a command or an engine that does not tell of its
      # heap.
      class CurveRule < ShapeRule
        LEAST_BYTES = 1024.0 * 1024 #: Float
        # Garbage cannot be told from what is kept, so growth must exceed what Ruby lets pile up at first.
        LEAST_RISE_BYTES = 16 * LEAST_BYTES #: Float
        # Where garbage can be collected on request, this share of the slope must outlast that.
        LEAST_LASTING_SHARE = 0.75 #: Float
        # What the last third may add to a curve that is level: of its size, or of all its growth.
        LEVEL_SHARE = 0.01 #: Float
        LEVEL_SHARE_OF_GROWTH = 0.1 #: Float

        # Why there is no shape: "short", or "garbage" for a rise that may be only that.
        #: () -> String?
        def doubt
          return "short" unless enough_evidence?
          return (leaks? ? nil : "garbage") if @slope.above_zero?

          "short" unless ends_level?
        end

        private

        #: () -> bool
        def enough_evidence?
          return false if @trend.curves.size < 2 || !@trend.enough_samples?

          # A command's length is in seconds.
          !@trend.collected? || length >= RetentionRule::FEWEST_ACTIONS
        end

        #: () -> bool
        def leaks? = @slope.mean * length / 2 >= LEAST_RISE_BYTES && straight? && outlasts_collection?

        #: () -> bool
        def straight?
          slopes = Curve::LATE_QUARTERS.map { |from| @trend.mean { |curve| curve.slope(from, from + 0.25) }.to_f }
          Curve.straight?(slopes)
        end

        #: () -> bool
        def outlasts_collection?
          !@trend.collected? || @trend.mean(&:lasting_slope).to_f >= @slope.mean * LEAST_LASTING_SHARE
        end

        #: () -> bool
        def ends_level?
          size = @trend.mean(&:final_pss).to_f
          growth = @trend.mean { |curve| curve.total_change(&:pss) }.to_f
          allowed_bytes = [size * LEVEL_SHARE, growth * LEVEL_SHARE_OF_GROWTH, LEAST_BYTES / 4].max.to_f
          last_third = @trend.slope_from(2 / 3.0)
          !last_third.above_zero? && last_third.high.to_f * length / 3 <= allowed_bytes
        end

        #: () -> Float
        def length = @trend.mean(&:length).to_f
      end
    end
  end
end
