# frozen_string_literal: true

module Railgauge
  module Traffic
    # Deals steps in the scenario's proportions. Independent draws would give each round another mix, and so another mean.
    class Deck
      # @rbs @weights: Hash[String, Integer]
      # @rbs @owed: Hash[String, Integer]
      # @rbs @users: Integer
      # @rbs @random: Random
      # @rbs @dealt: Integer

      SEEDS = 2**62 #: Integer

      # The fewest steps that hold the weights exactly.
      attr_reader :size #: Integer

      #: (Scenario, users: Integer, seed: Seed) -> void
      def initialize(scenario, users:, seed:)
        weights = scenario.actions.transform_values(&:weight)
        divisor = weights.values.inject(0) { |common, weight| common.gcd(weight) }
        @weights = weights.transform_values { |weight| weight / divisor }
        @size = @weights.values.sum
        @owed = @weights.transform_values { 0 }
        @users = users
        @random = seed.random("deck")
        @dealt = 0
      end

      # Each action gets its exact share of the count, rounded up or down.
      #: (Integer) -> Array[Step]
      def deal(count)
        whole, rest = count.divmod(size)
        names = Array.new(whole) { shuffled(@weights) }.flatten + shuffled(shares(rest))
        names.map do |action|
          @dealt += 1
          Step.new(action:, user: (@dealt - 1) % @users + 1, seed: @random.rand(SEEDS))
        end
      end

      private

      #: (Hash[String, Integer]) -> Array[String]
      def shuffled(counts) = counts.flat_map { |name, count| Array.new(count, name) }.shuffle(random: @random)

      # What an action loses by rounding it is owed in later deals, in units of 1/size, so that short deals add up too.
      # Chance has a say, or a rare action would never be in a first short deal.
      #: (Integer) -> Hash[String, Integer]
      def shares(count)
        counts = @weights.transform_values { |weight| count * weight / size }
        rounded = @weights.keys.reject { |name| (count * @weights.fetch(name) % size).zero? }
        rounded.each { |name| @owed[name] += count * @weights.fetch(name) % size }
        claims = rounded.to_h { |name| [name, @owed.fetch(name) + @random.rand * size] }
        rounded.max_by(count - counts.values.sum) { |name| claims.fetch(name) }.each do |name|
          counts[name] += 1
          @owed[name] -= size
        end
        counts
      end
    end
  end
end
