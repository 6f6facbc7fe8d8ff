# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      # Turns counts into whole numbers with a small sum, since a round plays at least that many actions.
      module Weights
        MOST_SUM = 100 #: Integer
        # Of a share. With a sum of 100, every group comes within one point.
        TOLERANCE = 0.0075 #: Float

        # The counts come in groups, whose sums matter most. Rare ones may get 0.
        #: (Array[Array[Integer]]) -> Array[Array[Integer]]
        def self.of(groups)
          candidates = (1..MOST_SUM).lazy.map { |sum| for_groups(groups, sum) }
          fitting = candidates.find do |weights|
            close?(weights.map(&:sum), groups.map(&:sum)) && close?(weights.flatten, groups.flatten)
          end
          fitting || for_groups(groups, MOST_SUM)
        end

        #: (Array[Array[Integer]], Integer) -> Array[Array[Integer]]
        def self.for_groups(groups, sum)
          apportion(groups.map(&:sum), sum).each_with_index.map { |part, index| apportion(groups.fetch(index), part) }
        end

        # By the largest remainders.
        #: (Array[Integer], Integer) -> Array[Integer]
        def self.apportion(counts, sum)
          total = counts.sum
          weights = counts.map { |count| count * sum / total }
          by_loss = counts.each_index.sort_by { |index| [-(counts.fetch(index) * sum % total), index] }
          by_loss.first(sum - weights.sum).each { |index| weights[index] += 1 }
          weights
        end

        #: (Array[Integer], Array[Integer]) -> bool
        def self.close?(weights, counts)
          shares = shares_of(counts)
          shares_of(weights).each_with_index.all? { |share, index| (share - shares.fetch(index)).abs <= TOLERANCE }
        end

        #: (Array[Integer]) -> Array[Float]
        def self.shares_of(counts)
          total = counts.sum
          counts.map { |count| count.fdiv(total) }
        end
        private_class_method :for_groups, :apportion, :close?, :shares_of
      end
    end
  end
end
