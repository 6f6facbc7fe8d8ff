# frozen_string_literal: true

module Railgauge
  module Analysis
    module Spans
      # A trend in a variant's ratio to its baseline as both grow older, and where that leads.
      class Drift
        # Over a span. Two sound processes seldom part by less than this, and it would take them very long to matter.
        LEAST_CHANGE = 0.005 #: Float
        # A drift that overturns a verdict is at least this.
        LEAST_TELLING_CHANGE = 0.01 #: Float
        # A variant that loses ground may do so for life, so its trend is followed for this many spans.
        DECAY_SPANS = 20 #: Integer
        # One that gains is warming up, which ends.
        WARMING_SPANS = 1 #: Integer
        # A gain that would last up to this many times longer than one that is withheld has the first sentence say so.
        CLAUSE_PATIENCE = 2 #: Integer
        # The baseline's own trend only excuses a drift, so less proof will do.
        OWN_LEVEL = 0.8 #: Float
        # That trend is known only roughly, so a drift that it mostly explains counts as explained.
        LEAST_UNEXPLAINED_SHARE = 0.33 #: Float

        # @rbs @trend: Stats::Trend
        # @rbs @baseline_trend: Stats::Trend

        # Takes a course of the baseline and one of the variant for each pair of processes. Nil unless there is a drift.
        # The block tells whether a trend is believed.
        #: (Array[[Course, Course]]) { (Stats::Trend) -> bool } -> Drift?
        def self.of(pairs, &believed)
          return if pairs.empty?

          trend = believed_trend(pairs.map { |baseline, variant| variant.over(baseline) }, &believed)
          return unless trend && trend.change.abs >= LEAST_CHANGE

          new(trend, Stats::Trend.new(pairs.map { |baseline, _variant| baseline.typical }))
        end

        # The quickest actions stand for all only where noise hides the others, and those do not contradict them.
        #: (Array[Course]) { (Stats::Trend) -> bool } -> Stats::Trend?
        def self.believed_trend(ratios, &believed)
          typical = Stats::Trend.new(ratios.map(&:typical))
          of_all = [typical, Stats::Trend.new(ratios.map(&:total))].select(&believed)
          return of_all.max_by { |trend| trend.change.abs } if of_all.any?

          quick = Stats::Trend.new(ratios.map(&:quick))
          quick if yield(quick) && (quick.change - typical.change).abs <= 2 * typical.error
        end

        private_class_method :believed_trend

        #: (Stats::Trend, Stats::Trend) -> void
        def initialize(trend, baseline_trend)
          @trend = trend
          @baseline_trend = baseline_trend
        end

        # Of the log ratio, from the start of a span to its end.
        #: () -> Float
        def change = @trend.change

        #: () -> bool
        def decay? = change.positive?

        # Whether older processes would get another verdict.
        #: (Stake) -> bool
        def overturns?(stake) = change.abs >= LEAST_TELLING_CHANGE && stake.overturned_at?(later_ratio(stake.ratio))

        # Whether the first sentence should speak of it.
        #: (Stake) -> bool
        def worth_a_clause?(stake)
          return true if overturns?(stake)

          stake.gain? && stake.overturned_at?(later_ratio(stake.ratio, patience: CLAUSE_PATIENCE))
        end

        # What the ratio of a span comes to if the trend goes on. `patience` multiplies the spans that it is followed
        # for.
        #: (Float, ?patience: Integer) -> Float
        def later_ratio(ratio, patience: 1)
          at_end = ratio * Math.exp(@trend.end_above_mean)
          return at_end * Math.exp(lasting_change(ratio) * WARMING_SPANS * patience) unless decay?

          at_end + ratio * lasting_change(ratio) * DECAY_SPANS * patience
        end

        # How many spans after the middle of this one a gain would be gone. Nil if it would stay.
        #: (Float) -> Float?
        def spans_until_even(ratio)
          loss_per_span = ratio * lasting_change(ratio)
          (1 - ratio) / loss_per_span if ratio < 1 && loss_per_span.positive?
        end

        private

        # The part of the change that can be expected to go on.
        #: (Float) -> Float
        def lasting_change(ratio)
          return 0.0 if @trend.levels_off?

          unexplained_share = 1 - dilution(ratio) / change
          (unexplained_share < LEAST_UNEXPLAINED_SHARE) ? 0.0 : change * [unexplained_share, 1.0].min
        end

        # Work that grows on both sides, as over a table that fills, draws a ratio towards 1 but never across it.
        #: (Float) -> Float
        def dilution(ratio)
          growth = @baseline_trend.change
          believed = @baseline_trend.shared?(OWN_LEVEL) || @baseline_trend.sure?
          return 0.0 unless believed && growth.positive?

          growth * (1 - ratio) / ratio
        end
      end
    end
  end
end
