# frozen_string_literal: true

module Railgauge
  module Analysis
    module Memory
      # Judges the shape of one variant's memory by what its leak checks found to be kept.
      class RetentionRule < ShapeRule
        FEWEST_ACTIONS = 100 #: Integer
        # Of the rate before it. From one span to the next, a logarithm keeps 0.75 at most.
        LEAST_SHARE_OF_PACE = 0.8 #: Float

        # Why there is no shape: "short", "slight", "slowing" or "malloc".
        #: () -> String?
        def doubt
          return "short" if @trend.curves.size < 2 || @trend.curves.any? { |curve| curve.length < FEWEST_ACTIONS }
          return doubt_of_a_rise if @slope.above_zero?
          return "short" if @slope.high.to_f > [resolution, Metric::LEAST_GROWTH_BYTES].max.to_f

          "malloc" if @trend.retentions.all? { |retention| retention.resident_rising? || retention.hiding_actions > 0 }
        end

        private

        #: () -> String?
        def doubt_of_a_rise
          return "slight" if @slope.mean < resolution

          "slowing" if @slope.mean < @trend.checked_mean(&:earlier_bytes).to_f * LEAST_SHARE_OF_PACE
        end

        #: () -> Float
        def resolution = @trend.checked_mean(&:resolution).to_f
      end
    end
  end
end
