# frozen_string_literal: true

module Railgauge
  module Traffic
    # Deals steps in the scenario's proportions. Independent draws would give each round another mix, and another mean.
    class Deck
      SEEDS = 2**62 #: Integer
      DRAWN_AT_ONCE = 1000 #: Integer

      # The fewest steps that hold the weights exactly.
      attr_reader :size #: Integer

      # @rbs @weights: Hash[String, Integer]
      # @rbs @cards: Array[String]?
      # @rbs @owed: Hash[String, Integer]
      # @rbs @users: Integer
      # @rbs @random: Random
      # @rbs @to_draw: Array[String]
      # @rbs @dealt: Integer

      #: (Scenario, users: Integer, seed: Seed) -> void
      def initialize(scenario, users:, seed:)
        @weights = lowest_terms(scenario.actions.transform_values(&:weight))
        @size = @weights.values.sum
        @owed = @weights.transform_values { 0 }
        @users = users
        @random = seed.random("deck")
        @dealt = 0
        @to_draw = []
      end

      # Each action gets its exact share of the count, rounded up or down.
      #: (Integer) -> Array[Step]
      def deal(count) = steps_of(names_of(count))

      # The same shares in any order, as from users who know nothing of each other. Whole decks in a row would keep slow
      # actions apart, and so shorten the longest queues.
      #: (Integer) -> Array[Step]
      def scatter(count) = steps_of(shuffle(names_of(count)))

      # The next of a scattered series, for whichever user is free.
      #: (Integer) -> Step
      def draw(user)
        @to_draw = shuffle(names_of(DRAWN_AT_ONCE)) if @to_draw.empty?
        Step.new(action: @to_draw.shift, user:, seed: @random.rand(SEEDS))
      end

      private

      #: (Integer) -> Array[String]
      def names_of(count)
        whole_decks, rest = count.divmod(size)
        names = [] #: Array[String]
        whole_decks.times { names.concat(shuffle(@cards ||= cards_of(@weights))) }
        names.concat(shuffle(cards_of(shares_of(rest)))) if rest.positive?
        names
      end

      #: (Array[String]) -> Array[Step]
      def steps_of(names)
        names.map do |action|
          user = @dealt % @users + 1
          @dealt += 1
          Step.new(action:, user:, seed: @random.rand(SEEDS))
        end
      end

      #: (Hash[String, Integer]) -> Hash[String, Integer]
      def lowest_terms(weights)
        divisor = weights.values.inject(0) { |common, weight| common.gcd(weight) }
        weights.transform_values { |weight| weight / divisor }
      end

      #: (Hash[String, Integer]) -> Array[String]
      def cards_of(counts) = counts.flat_map { |name, count| Array.new(count, name) }

      #: (Array[String]) -> Array[String]
      def shuffle(names) = (names.size > 1) ? names.shuffle(random: @random) : names

      # How many steps each action gets of a deal that is shorter than the deck.
      #: (Integer) -> Hash[String, Integer]
      def shares_of(count)
        shares = @weights.transform_values { |weight| count * weight / size }
        spare_steps = count - shares.values.sum
        claims = claims_after_rounding(count)
        winners = claims.keys.max_by(spare_steps) { |name| claims.fetch(name) }
        winners.each do |name|
          shares[name] += 1
          @owed[name] -= size
        end
        shares
      end

      # What an action loses by rounding it is owed in later deals, in units of 1/size, so that short deals add up too.
      # Chance has a say, or a rare action would never be in a first short deal.
      #: (Integer) -> Hash[String, Float]
      def claims_after_rounding(count)
        claims = {} #: Hash[String, Float]
        @weights.each do |name, weight|
          lost = count * weight % size
          next if lost.zero?

          @owed[name] += lost
          claims[name] = @owed.fetch(name) + @random.rand * size
        end
        claims
      end
    end
  end
end
