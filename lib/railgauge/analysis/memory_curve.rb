# frozen_string_literal: true

module Railgauge
  module Analysis
    # One trial's memory over its actions or, for a command, its seconds.
    class MemoryCurve
      # Places among the full collections: before the trial, at its end, and after some more actions that check it.
      START = 0 #: Integer
      FINISH = 1 #: Integer
      CHECK = 2 #: Integer

      # The actions or seconds that it spans.
      attr_reader :length #: Float
      attr_reader :final_pss #: Float

      # @rbs @pss_points: Array[[Float, Float]]
      # @rbs @heap_points: Array[[Float, Float]]
      # @rbs @collected: Array[MemorySample]

      #: (Trial) -> void
      def initialize(trial)
        samples = trial.memory_outline
        @length = (samples.last&.at || 0).to_f
        @final_pss = (samples.last&.pss || 0).to_f
        @pss_points = points_of(samples, &:pss)
        @heap_points = points_of(samples.select(&:heap), &:heap)
        @collected = trial.collected_samples
      end

      #: () -> Integer
      def sample_count = @pss_points.size

      # Whether its garbage was collected on request, which a command's cannot be.
      #: () -> bool
      def collected? = @collected.any?

      #: () -> Array[HeapPool]
      def final_pools = @collected[FINISH]&.pools || []

      # Of PSS, between two shares of the length.
      #: (Float, Float) -> Float
      def slope(from, to)
        first = from * length
        last = to * length
        points = @pss_points.select { |at, _| at.between?(first, last) }
        return 0.0 if points.uniq(&:first).size < 2

        Stats::Descriptive.slope(points)
      end

      # The Ruby heap's change for each action over the second half.
      #: () -> Float?
      def heap_slope
        points = @heap_points.select { |at, _| at >= length / 2 }
        Stats::Descriptive.slope(points) if points.size > 1
      end

      # The change of a field between the full collections that enclose the trial.
      #: () { (MemorySample) -> (Integer | Float | nil) } -> Float?
      def total_change(&field) = change_between(START, FINISH, &field)

      # Its change for each action between the full collections that follow the trial.
      #: () { (MemorySample) -> (Integer | Float | nil) } -> Float?
      def lasting_slope(&field)
        change = change_between(FINISH, CHECK, &field)
        change / change_between(FINISH, CHECK, &:at).to_f if change
      end

      private

      #: (Array[MemorySample]) { (MemorySample) -> Integer? } -> Array[[Float, Float]]
      def points_of(samples) = samples.map { |sample| [sample.at.to_f, yield(sample).to_f] }

      #: (Integer, Integer) { (MemorySample) -> (Integer | Float | nil) } -> Float?
      def change_between(earlier, later)
        return if @collected.size <= later

        before = yield @collected.fetch(earlier)
        after = yield @collected.fetch(later)
        after.to_f - before.to_f if before && after
      end
    end
  end
end
