# frozen_string_literal: true

module Railgauge
  module Analysis
    # Finds where the variants of one pilot stopped warming up, from the blocks of actions that they played in lockstep.
    class Warmup
      FEWEST_BLOCKS = 6 #: Integer
      # A variant's own time drifts with the machine, so only a large change means anything.
      OWN_TOLERANCE = 0.2 #: Float
      # Between variants, that drift cancels.
      PAIRED_TOLERANCE = 0.04 #: Float
      # A noisy series may stray by this many of its standard deviations, if that is more.
      NOISE_TOLERANCE = 1.5 #: Float
      # The median size of a second difference of normal noise, in standard deviations.
      USUAL_SECOND_DIFFERENCE = 1.65 #: Float
      # Rarely taken branches go on being compiled for as long as an app runs.
      CODE_GROWTH = 0.02 #: Float

      # @rbs @levels: Array[Array[Float]]
      # @rbs @code_bytes: Array[Array[Integer]]

      # Both are by variant: the seconds of each action in each block, and the size of its JIT's code after each block.
      # A variant without a JIT has no sizes.
      #: (Array[Array[Array[Float]]], code_bytes: Array[Array[Integer]]) -> void
      def initialize(durations, code_bytes:)
        @levels = durations.map { |blocks| blocks.map { |block| level_of(block) } }
        @code_bytes = code_bytes
      end

      # How many blocks it took. Nil until all have been steady for as long as they took to get there.
      #: () -> Integer?
      def blocks
        return if block_count < FEWEST_BLOCKS

        own = @levels.map { |levels| blocks_until_steady(levels, OWN_TOLERANCE) }
        paired = paired_levels.map { |levels| blocks_until_steady(levels, PAIRED_TOLERANCE) }
        compiling = @code_bytes.map { |sizes| blocks_until_compiled(sizes) }
        longest = [1, *own, *paired, *compiling].max.to_i
        longest if longest <= block_count / 2
      end

      private

      #: () -> Integer
      def block_count = @levels.fetch(0).size

      # A mean of logarithms, which one GC pause hardly moves.
      #: (Array[Float]) -> Float
      def level_of(durations) = Stats::Descriptive.mean(durations.map { |seconds| Math.log(seconds) })

      # Each later variant's levels against the first's.
      #: () -> Array[Array[Float]]
      def paired_levels
        first = @levels.fetch(0)
        @levels.drop(1).map { |levels| levels.map.with_index { |level, index| level - first.fetch(index) } }
      end

      #: (Array[Float], Float) -> Integer
      def blocks_until_steady(levels, least_tolerance)
        late = levels.last(block_count / 2)
        tolerance = [least_tolerance, NOISE_TOLERANCE * noise_of(late)].max.to_f
        return block_count if trend_of(late).abs > tolerance

        steady_level = median(late)
        first_steady = (0...block_count).find do |index|
          next_three = levels.drop(index).first(3)
          (levels.fetch(index) - steady_level).abs <= tolerance && (median(next_three) - steady_level).abs <= tolerance
        end
        first_steady || block_count
      end

      # From the first half to the second.
      #: (Array[Float]) -> Float
      def trend_of(levels)
        half = levels.size / 2
        median(levels.last(half)) - median(levels.first(half))
      end

      # A standard deviation from second differences, so that a steady trend does not pass for noise.
      #: (Array[Float]) -> Float
      def noise_of(levels)
        bends = levels.each_cons(3).map { |three| (three.fetch(0) - 2 * three.fetch(1) + three.fetch(2)).abs }
        median(bends) / USUAL_SECOND_DIFFERENCE
      end

      #: (Array[Integer]) -> Integer
      def blocks_until_compiled(sizes)
        growing = (1...sizes.size).select { |index| sizes.fetch(index) > sizes.fetch(index - 1) * (1 + CODE_GROWTH) }
        (growing.last || 0) + 1
      end

      #: (Array[Float]) -> Float
      def median(values) = Stats::Descriptive.median(values)
    end
  end
end
