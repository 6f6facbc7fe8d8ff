# frozen_string_literal: true

module Railgauge
  module Profiles
    # Which routines account for the difference between two variants, from their profiles in several rounds.
    class Explanation
      # Hundreds of routines are tested, each with few rounds.
      LEVEL = 0.998 #: Float
      # Of the larger of the two variants' totals.
      LEAST_SHARE = 0.005 #: Float
      ALL_TIME = %i[wall_s gc_s].freeze #: Array[Symbol]
      # The figures that are tested for a change, each the sum of some costs.
      TIME_FIGURES = [%i[wall_s], %i[gc_s], ALL_TIME].freeze #: Array[Array[Symbol]]
      MEMORY_FIGURES = [%i[bytes], %i[objects]].freeze #: Array[Array[Symbol]]

      # A routine's largest sure change in time and in memory, each as a share of the whole.
      class Score < Value
        attr_reader :routine #: Routine
        attr_reader :time #: Float
        attr_reader :memory #: Float

        #: () -> bool
        def changed? = time.positive? || memory.positive?

        #: () -> [Float, Float, String]
        def rank = [-time, -memory, routine.name]
      end

      # Each is the mean over the rounds.
      attr_reader :baseline #: Profile
      attr_reader :variant #: Profile
      attr_reader :rounds #: Integer
      # Nil unless two Rubies' C functions were sampled.
      attr_reader :native #: NativeChanges?

      # @rbs @baseline_ledgers: Array[Ledger]
      # @rbs @variant_ledgers: Array[Ledger]
      # @rbs @changes: Array[LedgerEntry]?
      # @rbs @own_caveats: Array[Caveat]

      # Whether a change is beyond the noise, and no small part of the whole.
      #: (Stats::Estimate, whole: Float) -> bool
      def self.worth_listing?(estimate, whole:)
        low, high = estimate.interval(LEVEL) || [estimate.mean, estimate.mean]
        estimate.mean.abs > whole * LEAST_SHARE && (low * high).positive?
      end

      # Each round gives a profile of the baseline and one of the variant.
      #: (Array[[Profile, Profile]], ?native: NativeChanges?, ?caveats: Array[Caveat]) -> void
      def initialize(pairs, native: nil, caveats: [])
        @native = native
        @own_caveats = caveats
        baselines = pairs.map(&:first)
        variants = pairs.map(&:last)
        @rounds = pairs.size
        @baseline_ledgers = baselines.map(&:ledger)
        @variant_ledgers = variants.map(&:ledger)
        @baseline = Profile.mean(baselines)
        @variant = Profile.mean(variants)
      end

      #: () -> Array[Symbol]
      def costs = baseline.costs & variant.costs

      # Variant minus baseline.
      #: () -> Costs::t
      def totals = costs.to_h { |cost| [cost, variant.totals.fetch(cost) - baseline.totals.fetch(cost)] }

      # One that holds for a single side names it.
      #: () -> Array[Caveat]
      def caveats
        shared = baseline.caveats & variant.caveats
        own = [baseline, variant].flat_map do |side|
          (side.caveats - shared).map { |caveat| caveat.with(message: "#{side.variant}: #{caveat.message}") }
        end
        shared + own + @own_caveats
      end

      # By title, the tables beside that of the methods.
      #: () -> Hash[String, Reports::Sheet]
      def tables = {"C functions, by their own CPU time" => native&.sheet(variant.unit)}.compact

      # Entries of differences, the largest first: those in time, then those in memory alone.
      #: () -> Array[LedgerEntry]
      def changes = @changes ||= changed_routines.map { |routine| change_in(routine) }

      private

      #: () -> Array[Routine]
      def changed_routines
        routines = baseline.ledger.entries.merge(variant.ledger.entries).values.map(&:routine)
        routines.map { |routine| score_of(routine) }.select(&:changed?).sort_by(&:rank).map(&:routine)
      end

      #: (Routine) -> Score
      def score_of(routine)
        time = largest_share(routine, TIME_FIGURES)
        memory = largest_share(routine, MEMORY_FIGURES)
        Score.new(routine:, time:, memory:)
      end

      #: (Routine) -> LedgerEntry
      def change_in(routine)
        LedgerEntry.new(
          routine,
          self_costs: mean_differences(routine, :self),
          app_costs: mean_differences(routine, :app),
          total: mean_differences(routine, :total)
        )
      end

      #: (Routine, LedgerEntry::part) -> Costs::t
      def mean_differences(routine, part) = costs.to_h { |cost| [cost, difference(routine, part, [cost]).mean] }

      # A routine's total is not tested, since all its callers share that.
      #: (Routine, Array[Array[Symbol]]) -> Float
      def largest_share(routine, figures)
        shares = figures.flat_map { |figure| [sure_share(routine, :self, figure), sure_share(routine, :app, figure)] }
        shares.max || 0.0
      end

      # The change as a share of the whole. Zero if it is small, or within the noise.
      #: (Routine, LedgerEntry::part, Array[Symbol]) -> Float
      def sure_share(routine, part, figure)
        return 0.0 unless (figure - costs).empty?

        whole = whole_of(figure)
        estimate = difference(routine, part, figure)
        Explanation.worth_listing?(estimate, whole:) ? estimate.mean.abs / whole : 0.0
      end

      # Any part of the time is held against all of it.
      #: (Array[Symbol]) -> Float
      def whole_of(figure)
        names = figure.intersect?(ALL_TIME) ? ALL_TIME : figure
        [baseline, variant].map { |profile| Costs.combined(profile.totals, names) }.max || 0.0
      end

      #: (Routine, LedgerEntry::part, Array[Symbol]) -> Stats::Estimate
      def difference(routine, part, figure)
        before = @baseline_ledgers.map { |ledger| amount_in(ledger, routine, part, figure) }
        after = @variant_ledgers.map { |ledger| amount_in(ledger, routine, part, figure) }
        Stats::Paired.difference(before, after)
      end

      #: (Ledger, Routine, LedgerEntry::part, Array[Symbol]) -> Float
      def amount_in(ledger, routine, part, figure)
        entry = ledger.entries[routine.name]
        entry ? Costs.combined(entry.costs_of(part), figure) : 0.0
      end
    end
  end
end
