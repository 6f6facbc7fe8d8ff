# frozen_string_literal: true

module Railgauge
  module Analysis
    module Memory
      # The memory of one variant's trials, taken together.
      class Trend
        FEWEST_SAMPLES = 12 #: Integer

        attr_reader :curves #: Array[Curve]
        # Empty unless every trial has one.
        attr_reader :retentions #: Array[Retention]

        # @rbs @level: Float

        #: (Array[Trial], level: Float) -> void
        def initialize(trials, level:)
          @curves = trials.map { |trial| Curve.new(trial) }
          retentions = trials.filter_map { |trial| Retention.of(trial) }
          @retentions = (retentions.size == trials.size) ? retentions : []
          @level = level
        end

        #: () -> bool
        def enough_samples? = curves.all? { |curve| curve.sample_count >= FEWEST_SAMPLES }

        #: () -> bool
        def collected? = curves.all?(&:collected?)

        # Whether leak checks tell what is kept. If not, there is only the curve of PSS to go by.
        #: () -> bool
        def checked? = retentions.any?

        # Of a figure of each curve. Nil unless every curve has it.
        #: () { (Curve) -> Float? } -> Float?
        def mean(&figure)
          values = curves.filter_map(&figure)
          Stats::Descriptive.mean(values) if values.size == curves.size
        end

        # The same of each leak check.
        #: () { (Retention) -> Float? } -> Float?
        def checked_mean(&figure)
          values = retentions.filter_map(&figure)
          Stats::Descriptive.mean(values) if values.size == curves.size
        end

        # Of PSS, from that share of each trial to its end.
        #: (Float) -> Slope
        def slope_from(share) = Slope.of(curves.map { |curve| curve.slope(share, 1.0) }, level: @level)

        # Of what is kept or, without leak checks, of PSS over the second half.
        #: () -> Slope
        def slope = checked? ? Slope.of(retentions.map(&:bytes), level: @level) : slope_from(0.5)

        # Where the bytes of that slope lie.
        #: () -> Hash[String, Float]?
        def parts_of_slope
          live = checked_mean(&:slot_bytes)
          split_growth(pss: slope.mean, heap: live, live:)
        end

        # Where the bytes that a whole trial added lie.
        #: () -> Hash[String, Float]?
        def parts_of_total
          split_growth(
            pss: mean { |curve| curve.total_change(&:pss) },
            heap: mean { |curve| curve.total_change(&:heap) },
            live: mean { |curve| curve.total_change(&:live) }
          )
        end

        # The mean of each size pool at a trial's end.
        #: () -> Array[Hash[Symbol, Float | Integer]]?
        def pools
          pools_by_size = curves.flat_map(&:final_pools).group_by(&:slot_bytes)
          return if pools_by_size.empty?

          pools_by_size.map { |slot_bytes, pools| mean_pool(slot_bytes, pools) }
        end

        private

        #: (pss: Float?, heap: Float?, live: Float?) -> Hash[String, Float]?
        def split_growth(pss:, heap:, live:)
          return unless pss && heap && live

          within_ruby = [heap, live].max.to_f
          parts = {"live_objects" => live, "sparse_pages" => heap - live, "malloc" => pss - within_ruby}
          parts.transform_values { |bytes| bytes.positive? ? bytes : 0.0 }
        end

        #: (Integer, Array[HeapPool]) -> Hash[Symbol, Float | Integer]
        def mean_pool(slot_bytes, pools)
          means = {slot_bytes:, slots: pools.sum(&:slots).fdiv(pools.size)} #: Hash[Symbol, Float | Integer]
          live_counts = pools.filter_map(&:live_slots)
          means[:live_slots] = live_counts.sum.fdiv(pools.size) if live_counts.size == pools.size
          means
        end
      end
    end
  end
end
