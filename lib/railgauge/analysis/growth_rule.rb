# frozen_string_literal: true

module Railgauge
  module Analysis
    # Judges the shape of one variant's memory over its trials. Where the evidence falls short, the shape is unknown.
    class GrowthRule
      FEWEST_ACTIONS = 100 #: Integer
      LEAST_BYTES = 1024.0 * 1024 #: Float
      # Nothing collects a command's garbage on request, so its growth must exceed what Ruby lets pile up at first.
      LEAST_UNCOLLECTED_BYTES = 16 * LEAST_BYTES #: Float
      # With no more live objects, Ruby's heap stops growing by itself, and malloc's may.
      # Only this much outside the heap is believed, and only if this share of it outlasts a full collection.
      LEAST_MALLOC_BYTES = 8 * LEAST_BYTES #: Float
      LEAST_LASTING_SHARE = 0.75 #: Float
      # The last quarter's slope, against those of the two before it. A logarithm has 0.71 and 0.42.
      LEAST_SHARE_OF_THIRD_QUARTER = 0.75 #: Float
      LEAST_SHARE_OF_SECOND_QUARTER = 0.6 #: Float
      # A last quarter that is steeper than this many times the third is a step.
      MOST_STEEPENING = 3 #: Integer
      # What the last third may add to a curve that is level: of its size, or of all its growth.
      LEVEL_SHARE = 0.01 #: Float
      LEVEL_SHARE_OF_GROWTH = 0.1 #: Float
      # Caches and JITs keep fewer objects than this, for each action and in all.
      KEPT_SLOTS = 0.05 #: Float
      LEAST_KEPT_SLOTS = 50 #: Integer

      # @rbs @trend: MemoryTrend

      #: (MemoryTrend) -> void
      def initialize(trend)
        @trend = trend
      end

      # "linear", "levels_off" or "unknown".
      #: () -> String
      def shape
        return "unknown" unless enough_evidence?

        if rises_surely? && keeps_its_pace?
          outlasts_collection? ? "linear" : "unknown"
        elsif ends_level? && !keeps_objects?
          "levels_off"
        else
          "unknown"
        end
      end

      private

      #: () -> bool
      def enough_evidence?
        return false if @trend.curves.size < 2 || !@trend.enough_samples?
        # A command's length is in seconds.
        return true unless @trend.collected?

        @trend.curves.all? { |curve| curve.length >= FEWEST_ACTIONS }
      end

      #: () -> bool
      def rises_surely?
        slope = @trend.late_slope
        return false unless slope.low&.positive?

        least_bytes = @trend.collected? ? LEAST_BYTES : LEAST_UNCOLLECTED_BYTES
        slope.mean * length / 2 >= least_bytes
      end

      #: () -> bool
      def keeps_its_pace?
        second = slope_of_quarter(0.25)
        third = slope_of_quarter(0.5)
        last = slope_of_quarter(0.75)
        holds_up = last >= third * LEAST_SHARE_OF_THIRD_QUARTER && last >= second * LEAST_SHARE_OF_SECOND_QUARTER
        holds_up && third >= last / MOST_STEEPENING
      end

      # Garbage that had piled up is gone after a full collection, and its room is used again.
      #: () -> bool
      def outlasts_collection?
        return true if !@trend.collected? || keeps_objects?

        outside_heap = @trend.late_slope.mean - @trend.mean(&:heap_slope).to_f
        lasting = @trend.mean { |curve| curve.lasting_slope(&:pss) }.to_f
        outside_heap * length / 2 >= LEAST_MALLOC_BYTES && lasting >= outside_heap * LEAST_LASTING_SHARE
      end

      # The actions that check a trial are a quarter as many as its own.
      #: () -> bool
      def keeps_objects?
        @trend.curves.all? do |curve|
          least_per_action = [KEPT_SLOTS, LEAST_KEPT_SLOTS * 4 / curve.length].max.to_f
          curve.lasting_slope(&:live_slots).to_f >= least_per_action
        end
      end

      #: () -> bool
      def ends_level?
        size = @trend.mean(&:final_pss).to_f
        growth = @trend.mean { |curve| curve.total_change(&:pss) }.to_f
        allowed_bytes = [size * LEVEL_SHARE, growth * LEVEL_SHARE_OF_GROWTH, LEAST_BYTES / 4].max.to_f
        steepest_slope = @trend.slope_from(2 / 3.0).high.to_f
        steepest_slope * length / 3 <= allowed_bytes
      end

      #: () -> Float
      def length = @trend.mean(&:length).to_f

      #: (Float) -> Float
      def slope_of_quarter(from) = @trend.mean { |curve| curve.slope(from, from + 0.25) }.to_f
    end
  end
end
