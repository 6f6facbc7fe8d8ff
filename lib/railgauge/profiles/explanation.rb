# frozen_string_literal: true

module Railgauge
  module Profiles
    # Which routines account for the difference between two variants, from their profiles in several rounds.
    class Explanation
      # Hundreds of routines are tested, each with few rounds.
      LEVEL = 0.998 #: Float
      # Of the larger of the two variants' totals.
      LEAST_SHARE = 0.005 #: Float

      # Each is the mean over the rounds.
      attr_reader :baseline #: Profile
      attr_reader :variant #: Profile
      attr_reader :rounds #: Integer

      # @rbs @ledgers: Array[[Ledger, Ledger]]

      #: (Array[[Profile, Profile]]) -> void
      def initialize(pairs)
        @rounds = pairs.size
        @ledgers = pairs.map { |before, after| [before.ledger, after.ledger] }
        @baseline = mean(pairs.map(&:first))
        @variant = mean(pairs.map(&:last))
      end

      #: () -> Array[Symbol]
      def costs = baseline.costs & variant.costs

      # Variant minus baseline.
      #: () -> Hash[Symbol, Float]
      def totals = costs.to_h { |cost| [cost, variant.totals.fetch(cost) - baseline.totals.fetch(cost)] }

      # Entries of differences, the largest first: those in time, then those in memory alone. A routine is listed for what it spends
      # itself or as the nearest of the program's own, since all its callers share its total.
      #: () -> Array[untyped]
      def changes
        entries = baseline.ledger.entries.merge(variant.ledger.entries)
        scored = entries.transform_values { |entry| score(entry.routine.name) }.select { |_, score| score.any?(&:positive?) }
        scored.sort_by { |name, score| [score.map(&:-@), name] }.map do |name, _|
          Ledger::Entry.new(entries.fetch(name).routine, *%i[self app total].map { |part| costs.to_h { |cost| [cost, difference(name, part, [cost]).mean] } }, {}, {})
        end
      end

      private

      #: (Array[Profile]) -> Profile
      def mean(profiles)
        tree = Node.new(profiles.fetch(0).tree.routine)
        profiles.each { |profile| tree.absorb(profile.tree, 1.0 / profiles.size) }
        profiles.fetch(0).with(tree:, ledger: Ledger.new(tree), costs: profiles.map(&:costs).reduce(:&), caveats: profiles.flat_map(&:caveats).uniq(&:code), sources: profiles.map(&:sources).reduce(:merge))
      end

      #: (String) -> Array[Float]
      def score(name) = [[%i[wall_s], %i[gc_s], %i[wall_s gc_s]], [%i[bytes], %i[objects]]].map { |sums| sums.product(%i[self app]).map { |summed, part| sure_share(name, part, summed) }.max.to_f }

      # Zero if it is within the noise.
      #: (String, untyped, untyped) -> Float
      def sure_share(name, part, summed)
        whole = [baseline, variant].map { |profile| profile.totals.slice(*(summed.intersect?(%i[wall_s gc_s]) ? %i[wall_s gc_s] : summed)).values.sum(0.0) }.max.to_f
        estimate = difference(name, part, summed)
        return 0.0 unless (summed - costs).empty? && estimate.mean.abs > whole * LEAST_SHARE

        low, high = estimate.interval(LEVEL) || [estimate.mean, estimate.mean]
        (low * high).positive? ? estimate.mean.abs / Float(whole) : 0.0
      end

      #: (String, Symbol, Array[Symbol]) -> Stats::Estimate
      def difference(name, part, summed)
        before, after = @ledgers.map { |pair| pair.map { |ledger| ledger.entries[name]&.[](part).to_h.slice(*summed).values.sum(0.0) } }.transpose
        Stats::Paired.difference(before.to_a, after.to_a)
      end
    end
  end
end
