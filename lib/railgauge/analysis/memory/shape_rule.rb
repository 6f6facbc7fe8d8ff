# frozen_string_literal: true

module Railgauge
  module Analysis
    module Memory
      # The base of the rules that judge the shape of one variant's memory. Each adds `doubt`.
      class ShapeRule
        # @rbs @trend: Trend
        # @rbs @slope: Slope

        #: (Trend) -> void
        def initialize(trend)
          @trend = trend
          @slope = trend.slope
        end

        # "linear", "levels_off" or "unknown".
        #: () -> String
        def shape
          return "unknown" if doubt

          @slope.above_zero? ? "linear" : "levels_off"
        end

        # Why there is no shape.
        #: () -> String?
        def doubt = raise(NotImplementedError)
      end
    end
  end
end
