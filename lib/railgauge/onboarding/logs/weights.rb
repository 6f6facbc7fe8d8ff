# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      # Turns counts into whole numbers with a small sum, since a round plays at least that many actions.
      module Weights
        MOST_SUM = 100 #: Integer
        # Of a share. A sum of 100 always comes within one point.
        TOLERANCE = 0.0075 #: Float

        # Rare ones may get 0.
        #: (Array[Float]) -> Array[Integer]
        def self.of(counts)
          shares = counts.map { |count| count / counts.sum }
          candidates = (1..MOST_SUM).lazy.map { |sum| apportion(shares, sum) }
          candidates.find { |weights| close?(weights, shares) } || apportion(shares, MOST_SUM)
        end

        # By the largest remainders.
        #: (Array[Float], Integer) -> Array[Integer]
        def self.apportion(shares, sum)
          weights = shares.map { |share| (share * sum).floor }
          by_loss = shares.each_index.sort_by { |index| [weights.fetch(index) - shares.fetch(index) * sum, index] }
          by_loss.first(sum - weights.sum).each { |index| weights[index] += 1 }
          weights
        end

        #: (Array[Integer], Array[Float]) -> bool
        def self.close?(weights, shares)
          sum = weights.sum
          shares.each_with_index.all? { |share, index| (weights.fetch(index).fdiv(sum) - share).abs <= TOLERANCE }
        end
        private_class_method :apportion, :close?
      end
    end
  end
end
