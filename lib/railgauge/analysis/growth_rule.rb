# frozen_string_literal: true

module Railgauge
  module Analysis
    # Judges the memory curves of one variant's trials. Where the evidence falls short, the shape is unknown.
    class GrowthRule
      FEWEST_SAMPLES = 12 #: Integer
      FEWEST_ACTIONS = 100 #: Integer
      LEAST_BYTES = 1024.0 * 1024 #: Float
      # Nothing collects a command's garbage on request, so its growth must exceed what Ruby lets pile up at first.
      LEAST_UNCHECKED_BYTES = 16 * LEAST_BYTES #: Float
      # With no more live objects, Ruby's heap stops growing by itself, and malloc's may. Only this much outside the heap is believed.
      LEAST_MALLOC_BYTES = 8 * LEAST_BYTES #: Float
      # The last quarter's slope, against those of the two before it. A logarithm has 0.71 and 0.42.
      STEADY = {0.5 => 0.75, 0.25 => 0.6}.freeze #: Hash[Float, Float]
      # What the last third may add to a curve that is level: of its size, or of all its growth.
      LEVEL_SHARE = 0.01 #: Float
      LEVEL_SHARE_OF_GROWTH = 0.1 #: Float
      # Caches and JITs keep fewer objects than this, for each action and in all.
      KEPT_SLOTS = 0.05 #: Float
      LEAST_KEPT_SLOTS = 50 #: Integer

      # @rbs @curves: Array[MemoryCurve]
      # @rbs @level: Float

      #: (Array[MemoryCurve], level: Float) -> void
      def initialize(curves, level:)
        @curves = curves
        @level = level
      end

      #: () -> String
      def shape
        return "unknown" if @curves.size < 2 || @curves.any? { |curve| curve.trial.memory.size < FEWEST_SAMPLES || (checked? && curve.length < FEWEST_ACTIONS) }
        return (lasting? ? "linear" : "unknown") if steady?

        (level? && !keeping?) ? "levels_off" : "unknown"
      end

      # Over the second half: the mean and, from two rounds on, the ends of its interval.
      #: () -> Array[Float]?
      def slope = (estimate(0.5) if @curves.all? { |curve| curve.trial.memory.size >= FEWEST_SAMPLES })

      #: () -> Float?
      def kept_slots = mean { |curve| curve.checked("live_slots") }

      #: () -> Hash[String, Float]?
      def parts_of_slope = parts(slope&.first, mean(&:heap_slope), mean { |curve| curve.checked("live") })

      #: () -> Hash[String, Float]?
      def parts_of_total = parts(mean { |curve| curve.total("pss") }, mean { |curve| curve.total("heap") }, mean { |curve| curve.total("live") })

      #: () -> Array[Hash[Symbol, Float | Integer]]?
      def pools
        all = @curves.flat_map { |curve| curve.trial.collected.dig(1, "pools").to_a }
        return if all.empty?

        all.group_by(&:first).map do |size, same|
          {slot_bytes: size, slots: same.sum { |pool| pool[1] }.fdiv(same.size), live_slots: (same.sum(&:last).fdiv(same.size) if same.all?(&:last))}.compact
        end
      end

      private

      #: () -> bool
      def checked? = @curves.all? { |curve| curve.trial.collected.any? }

      #: () { (MemoryCurve) -> Float? } -> Float?
      def mean(&reading) = @curves.filter_map(&reading).then { |values| Stats::Descriptive.mean(values) if values.size == @curves.size }

      #: () -> Float
      def length = mean(&:length).to_f

      #: (Float) -> Array[Float]
      def estimate(from)
        found = Stats::Estimate.of(@curves.map { |curve| curve.slope(from, 1.0) })
        [found.mean, *(found.interval(@level) || ((found.count > 1) ? [found.mean, found.mean] : []))]
      end

      #: (Float) -> Float
      def quarter(from) = mean { |curve| curve.slope(from, from + 0.25) }.to_f

      #: () -> bool
      def steady?
        rate, low = estimate(0.5)
        return false unless low&.positive? && rate.to_f * length / 2 >= (checked? ? LEAST_BYTES : LEAST_UNCHECKED_BYTES)

        STEADY.all? { |from, share| quarter(0.75) >= quarter(from) * share } && quarter(0.5) >= quarter(0.75) / 3
      end

      # Garbage that had piled up is gone after a full collection, and its room is used again.
      #: () -> bool
      def lasting?
        return true if !checked? || keeping?

        outside = estimate(0.5).fetch(0) - mean(&:heap_slope).to_f
        outside * length / 2 >= LEAST_MALLOC_BYTES && mean { |curve| curve.checked("pss") }.to_f >= outside * 0.75
      end

      #: () -> bool
      def keeping? = @curves.all? { |curve| curve.checked("live_slots").to_f >= [KEPT_SLOTS, LEAST_KEPT_SLOTS * 4 / curve.length].max.to_f }

      #: () -> bool
      def level?
        allowed = [mean(&:size).to_f * LEVEL_SHARE, mean { |curve| curve.total("pss") }.to_f * LEVEL_SHARE_OF_GROWTH, LEAST_BYTES / 4].max.to_f
        estimate(2 / 3.0).fetch(-1) * length / 3 <= allowed
      end

      #: (Float?, Float?, Float?) -> Hash[String, Float]?
      def parts(all, heap, live)
        return unless all && heap && live

        {"live_objects" => live, "sparse_pages" => heap - live, "malloc" => all - [heap, live].max.to_f}.transform_values { |bytes| bytes.positive? ? bytes : 0.0 }
      end
    end
  end
end
