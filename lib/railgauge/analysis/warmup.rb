# frozen_string_literal: true

module Railgauge
  module Analysis
    # Finds where the variants of one pilot stopped warming up, from the blocks of actions that they played in lockstep.
    class Warmup
      FEWEST_BLOCKS = 6 #: Integer
      # A variant's own time drifts with the machine, so only a large change means anything. Between variants drift cancels.
      OWN_TOLERANCE = 0.2 #: Float
      PAIRED_TOLERANCE = 0.04 #: Float
      # Rarely taken branches go on being compiled for as long as an app runs.
      CODE_GROWTH = 0.02 #: Float

      # @rbs @levels: Array[Array[Float]]
      # @rbs @code_bytes: Array[Array[Integer]]

      # By variant: the seconds of each action in each block, and the size of its JIT's code after each block, if it has one.
      #: (Array[Array[Array[Float]]], code_bytes: Array[Array[Integer]]) -> void
      def initialize(blocks, code_bytes:)
        # A mean of logarithms, which one GC pause hardly moves.
        @levels = blocks.map { |own| own.map { |durations| Stats::Descriptive.mean(durations.map { |seconds| Math.log(seconds) }) } }
        @code_bytes = code_bytes
      end

      # How many blocks it took. Nil until all have been steady for as long as they took to get there.
      #: () -> Integer?
      def blocks
        return if count < FEWEST_BLOCKS

        first = @levels.fetch(0)
        paired = @levels.drop(1).map { |levels| levels.each_with_index.map { |level, index| level - first.fetch(index) } }
        found = @levels.map { |levels| steady_from(levels, OWN_TOLERANCE) } + paired.map { |ratios| steady_from(ratios, PAIRED_TOLERANCE) } +
          @code_bytes.map { |sizes| compiled_from(sizes) }
        longest = [1, *found].max.to_i
        longest if longest <= count / 2
      end

      private

      #: () -> Integer
      def count = @levels.fetch(0).size

      #: (Array[Float], Float) -> Integer
      def steady_from(levels, least_tolerance)
        late = levels.last(count / 2)
        tolerance = [least_tolerance, 1.5 * scatter(late)].max.to_f
        return count if (median(late.first(late.size / 2)) - median(late.last(late.size / 2))).abs > tolerance

        steady = median(late)
        (0...count).find { |index| [levels.fetch(index), median(levels.drop(index).first(3))].all? { |level| (level - steady).abs <= tolerance } } || count
      end

      # From second differences, so that a steady trend does not pass for noise.
      #: (Array[Float]) -> Float
      def scatter(levels) = median(levels.each_cons(3).map { |three| (three.fetch(0) - 2 * three.fetch(1) + three.fetch(2)).abs }) / 1.65

      #: (Array[Integer]) -> Integer
      def compiled_from(sizes) = (1...sizes.size).reverse_each.find { |index| sizes.fetch(index) > sizes.fetch(index - 1) * (1 + CODE_GROWTH) }.to_i + 1

      #: (Array[Float]) -> Float
      def median(values) = Stats::Descriptive.median(values)
    end
  end
end
