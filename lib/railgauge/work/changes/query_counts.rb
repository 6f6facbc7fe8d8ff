# frozen_string_literal: true

module Railgauge
  module Work
    module Changes
      # How often a baseline and a variant sent some queries, in each play of one action.
      class QueryCounts < Value
        # By chance, so many standard deviations between the plays with more and those with fewer come once in 200.
        SURE_LEAD = 2.8 #: Float
        # A query that only one side ever sends need not come in every play, as where only some pages have comments.
        FEWEST_PLAYS = 3 #: Integer

        attr_reader :before #: Array[Float]
        attr_reader :after #: Array[Float]

        #: () -> Float
        def baseline = mean(before)

        #: () -> Float
        def count = mean(after)

        #: () -> Float
        def difference = count - baseline

        # Whether they differ by more than chance, and for longer than a cache takes to fill.
        #: () -> bool
        def changed?
          all_signs = after.each_index.map { |play| (after.fetch(play) <=> before.fetch(play)).to_i }
          signs = settled(all_signs)
          return false if difference.zero? || signs.drop(signs.size / 2).all?(&:zero?)
          return all_signs.uniq.one? if signs.one?

          lead = signs.sum.abs
          return true if lead == signs.size || lead >= SURE_LEAD * Math.sqrt(signs.sum(&:abs))

          one_sided? && (2 * lead >= signs.size || (lead >= FEWEST_PLAYS && 4 * lead >= signs.size))
        end

        private

        #: () -> bool
        def one_sided? = before.all?(&:zero?) || after.all?(&:zero?)

        # The first plays load what a process then keeps.
        #: [T] (Array[T]) -> Array[T]
        def settled(plays) = plays.one? ? plays : plays.drop((plays.size + 2) / 3)

        #: (Array[Float]) -> Float
        def mean(counts) = Stats::Descriptive.mean(settled(counts)).round(2).to_f
      end
    end
  end
end
