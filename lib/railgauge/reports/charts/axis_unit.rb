# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # The unit in which an axis shows its values, such as milliseconds for seconds.
      class AxisUnit < Value
        attr_reader :name #: String
        attr_reader :size #: Float

        # The one that suits the median of some values, which are in a metric's unit.
        #: (Array[Float | Integer], String) -> AxisUnit
        def self.suiting(values, unit)
          median = Stats::Descriptive.median(values.map(&:to_f))
          name, size = Numbers.scale(unit, median)
          new(name:, size:)
        end

        #: (Float | Integer) -> Float
        def convert(value) = Chart.short(value.to_f / size)

        #: (Array[Point]) -> Array[Point]
        def convert_x(points) = points.map { |point| point.with(x: convert(point.x)) }

        #: (Array[Point]) -> Array[Point]
        def convert_y(points) = points.map { |point| point.with(y: convert(point.y)) }
      end
    end
  end
end
