# frozen_string_literal: true

module Railgauge
  module Reports
    # Places values along an axis of a picture.
    class Scale
      # @rbs @low: Float
      # @rbs @high: Float
      # @rbs @from: Integer
      # @rbs @to: Integer
      # @rbs @log: bool

      #: (Array[Float | Integer], Integer, Integer, ?log: bool) -> void
      def initialize(values, from, to, log: false)
        @log = log
        low, high = values.map { |value| linear(value) }.minmax
        room = [(high.to_f - low.to_f) * 0.03, 1e-9].max.to_f
        @low = low.to_f.zero? ? 0.0 : low.to_f - room
        @high = high.to_f + room
        @from = from
        @to = to
      end

      # A value beyond an end is at that end.
      #: (Float | Integer) -> Float
      def at(value) = (@from + (@to - @from) * ((linear(value) - @low) / (@high - @low)).clamp(0.0, 1.0)).round(1).to_f

      # Round values.
      #: () -> Array[Float]
      def ticks
        return even(@low, @high) unless @log
        return even(10**@low, 10**@high) if @high - @low < 1

        (@low.floor..@high.ceil).flat_map { |power| ((@high - @low > 3) ? [1] : [1, 2, 5]).map { |digit| digit * Float(10.0**power) } }.select { |value| Math.log10(value).between?(@low, @high) }
      end

      private

      #: (Float | Integer) -> Float
      def linear(value) = @log ? Math.log10(value) : value.to_f

      #: (untyped, untyped) -> Array[Float]
      def even(low, high)
        unit = 10.0**Math.log10((high - low) / 8).floor #: untyped
        step = [1, 2, 5, 10].map { |digit| unit * digit }.find { |size| (high - low) / size <= 8 } || unit * 10
        ((low / step).ceil..(high / step).floor).map { |index| step * index }
      end
    end
  end
end
