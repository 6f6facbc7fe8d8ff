# frozen_string_literal: true

module Railgauge
  module Stats
    # A straight line through independent series of levels, each of which was read at the same even steps over one span.
    class Trend
      FEWEST_STEPS = 3 #: Integer
      # The slope is tested against the scatter within the series, where steps are many but not quite independent,
      STEPS_LEVEL = 0.999 #: Float
      # and against that between them, where the series are independent but few.
      SERIES_LEVEL = 0.98 #: Float
      # Three series mostly pass these where five would pass those.
      HINTED_STEPS_LEVEL = 0.95 #: Float
      HINTED_SERIES_LEVEL = 0.7 #: Float

      # @rbs @series: Array[Array[Float]]
      # @rbs @steps: Integer
      # @rbs @changes: Array[Float] -- of each series

      #: (Array[Array[Float]]) -> void
      def initialize(series)
        @series = series
        @steps = series.fetch(0).size
        raise ArgumentError, "a trend needs #{FEWEST_STEPS} steps" if @steps < FEWEST_STEPS

        @changes = series.map { |levels| Descriptive.slope(points_of(levels)) }
      end

      # From the start of the span to its end.
      #: () -> Float
      def change = Descriptive.mean(@changes)

      #: () -> bool
      def sure?
        beyond_scatter = change.abs > StudentT.critical(STEPS_LEVEL, df) * error
        beyond_scatter && (@series.one? || shared?(SERIES_LEVEL))
      end

      # Whether a few more series may make it sure.
      #: () -> bool
      def hinted? = change.abs > StudentT.critical(HINTED_STEPS_LEVEL, df) * error && shared?(HINTED_SERIES_LEVEL)

      # Whether the series agree on its direction. One alone cannot.
      #: (Float) -> bool
      def shared?(level)
        return false if @series.one?

        estimate = Estimate.of(@changes)
        change.abs > StudentT.critical(level, estimate.df) * estimate.standard_error.to_f + Estimate::ROUNDING
      end

      # Whether the second half of the span has clearly less than half of that slope.
      #: () -> bool
      def levels_off?
        return false if @steps < 2 * FEWEST_STEPS

        late = Trend.new(@series.map { |levels| levels.last(@steps / 2) })
        late_change = change.positive? ? late.change : -late.change
        steady_change = change.abs * (@steps / 2) / @steps
        late_change < steady_change / 2 && late_change + 3 * late.error < steady_change
      end

      # How far the last quarter of the span lies above its mean.
      #: () -> Float
      def end_above_mean
        gaps = @series.map { |levels| Descriptive.mean(levels.last(@steps.fdiv(4).ceil)) - Descriptive.mean(levels) }
        Descriptive.mean(gaps)
      end

      # Whether every series is higher in each quarter of the span than in the one before.
      #: () -> bool
      def always_rising?
        @series.all? do |levels|
          quarters = levels.each_slice(@steps.fdiv(4).ceil).map { |quarter| Descriptive.mean(quarter) }
          quarters.each_cons(2).all? { |pair| pair.fetch(0) < pair.fetch(1) }
        end
      end

      # The standard error of `change`, from the scatter of each series around its own line.
      #: () -> Float
      def error
        squares = @series.each_with_index.sum(0.0) { |levels, index| scatter_of(levels, @changes.fetch(index)) }
        spread_of_steps = (0...@steps).sum(0.0) { |step| place_of(step).abs2 }
        Math.sqrt(squares / df / spread_of_steps / @series.size) + Estimate::ROUNDING
      end

      private

      #: () -> Integer
      def df = @series.size * (@steps - 2)

      # The middle of a step, in a span from -0.5 to 0.5.
      #: (Integer) -> Float
      def place_of(step) = (step + 0.5) / @steps - 0.5

      #: (Array[Float]) -> Array[[Float, Float]]
      def points_of(levels) = levels.map.with_index { |level, step| [place_of(step), level] }

      #: (Array[Float], Float) -> Float
      def scatter_of(levels, slope)
        mean = Descriptive.mean(levels)
        points_of(levels).sum(0.0) { |place, level| (level - mean - slope * place).abs2 }
      end
    end
  end
end
