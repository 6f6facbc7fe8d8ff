# frozen_string_literal: true

module Railgauge
  module Reports
    module Svg
      # Places values along an axis of a picture.
      class Scale
        # The share of the values' span that is left free at each end.
        ROOM = 0.03 #: Float
        MOST_STEPS = 8 #: Integer

        # The axis' ends, as powers of ten if it is logarithmic.
        # @rbs @low: Float
        # @rbs @high: Float
        # @rbs @from: Integer
        # @rbs @to: Integer
        # @rbs @log: bool

        # `from` and `to` are the places of the axis' ends in the picture.
        #: (Array[Float | Integer], from: Integer, to: Integer, ?log: bool) -> void
        def initialize(values, from:, to:, log: false)
          @from = from
          @to = to
          @log = log
          positions = values.map { |value| linear(value) }
          lowest = positions.min.to_f
          highest = positions.max.to_f
          room = [(highest - lowest) * ROOM, 1e-9].max
          @low = lowest.zero? ? 0.0 : lowest - room
          @high = highest + room
        end

        # A value beyond an end is at that end.
        #: (Float | Integer) -> Float
        def at(value)
          share = ((linear(value) - @low) / (@high - @low)).clamp(0.0, 1.0)
          (@from + (@to - @from) * share).round(1).to_f
        end

        # Round values.
        #: () -> Array[Float]
        def ticks
          return even_ticks(@low, @high) unless @log
          return even_ticks(power_of_ten(@low), power_of_ten(@high)) if @high - @low < 1

          logarithmic_ticks
        end

        private

        #: (Float | Integer) -> Float
        def linear(value) = @log ? Math.log10(value) : value.to_f

        #: (Float | Integer) -> Float
        def power_of_ten(exponent) = Float(10.0**exponent)

        #: (Float, Float) -> Array[Float]
        def even_ticks(low, high)
          span = high - low
          magnitude = power_of_ten(Math.log10(span / MOST_STEPS).floor)
          steps = [1, 2, 5].map { |digit| magnitude * digit }
          step = steps.find { |size| span / size <= MOST_STEPS } || magnitude * 10
          ((low / step).ceil..(high / step).floor).map { |index| step * index }
        end

        #: () -> Array[Float]
        def logarithmic_ticks
          digits = (@high - @low > 3) ? [1] : [1, 2, 5]
          values = (@low.floor..@high.ceil).flat_map do |exponent|
            digits.map { |digit| power_of_ten(exponent) * digit }
          end
          values.select { |value| Math.log10(value).between?(@low, @high) }
        end
      end
    end
  end
end
