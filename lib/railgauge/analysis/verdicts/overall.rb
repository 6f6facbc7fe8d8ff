# frozen_string_literal: true

module Railgauge
  module Analysis
    module Verdicts
      # The one verdict on a variant in a workload: from its primary metrics, its guards, its work and the doubts.
      class Overall < Value
        # The first that applies wins.
        VERDICTS = %w[worse mixed different inconclusive better equivalent].freeze #: Array[String]
        # The same, with the word for what is inconclusive only because a gate needed no more.
        WORDS = VERDICTS.dup.insert(VERDICTS.index("better").to_i, Comparison::NO_WORSE).freeze #: Array[String]
        LOSSES = %w[worse mixed].freeze #: Array[String]

        attr_reader :workload #: String
        attr_reader :baseline #: String
        attr_reader :variant #: String
        attr_reader :primary #: Array[Comparison]
        # The primary metrics that no round has read of both.
        attr_reader :unread #: Array[String]
        attr_reader :guards #: Array[GuardReading]
        attr_reader :differences #: Array[Difference]
        attr_reader :moves #: Array[Move]
        # Those that bear on this variant or its baseline.
        attr_reader :caveats #: Array[Caveat]

        #: (Run) -> Array[Overall]
        def self.all(run)
          comparisons = run.experiment.workloads.flat_map { |workload| Comparisons.new(run, workload.name).primary }
          Evidence.new(run, comparisons:, caveats: RunCaveats.of(run)).verdicts
        end

        #: () -> String
        def verdict
          return "worse" if primary.any?(&:worse?)
          return "mixed" if broken_guards.any?
          return "different" if different?
          return "inconclusive" if inconclusive?

          primary.any?(&:changed?) ? "better" : "equivalent"
        end

        # The verdict, as people are told it.
        #: () -> String
        def word = no_worse? ? Comparison::NO_WORSE : verdict

        #: () -> bool
        def no_worse? = verdict == "inconclusive" && !unanswered?

        #: () -> bool
        def loss? = LOSSES.include?(verdict)

        # Whether its requests did other work than the baseline's, whatever the figures are.
        #: () -> bool
        def different? = differences.any? || moves.any?

        # Whether the figures leave the question open, whatever the work was.
        #: () -> bool
        def inconclusive? = unanswered? || !primary.all?(&:conclusive?)

        # The same for the question that the run asked, which a gate narrows to whether there is a loss.
        #: () -> bool
        def unanswered? = unread.any? || !primary.all?(&:answered?) || doubts.any? || likely_losses.any?

        # Whether the primary metrics alone would tell another story.
        #: () -> bool
        def overruled? = primary.none?(&:worse?) && (different? || [broken_guards, doubts, likely_losses].any?(&:any?))

        #: () -> Array[GuardReading]
        def broken_guards = guards.select(&:proven?)

        #: () -> Array[GuardReading]
        def likely_losses = guards.select(&:likely?)

        #: () -> Array[Caveat]
        def doubts = caveats.select(&:undermines)

        # The primary comparisons, the one that decides first.
        #: () -> Array[Comparison]
        def primary_by_weight
          primary.sort_by.with_index { |comparison, index| [WORDS.index(comparison.word), index] }
        end

        # Everything that bears on the verdict, a short phrase each.
        #: () -> Array[String]
        def reasons = Reasons.new(self).to_a

        # As it would be if this were its only primary comparison.
        #: (Comparison) -> Overall
        def of_only(comparison) = with(primary: [comparison], unread: unread & [comparison.metric])

        # The same for a primary metric that has no reading.
        #: (String) -> Overall
        def of_unread(metric) = with(primary: primary.select { |one| one.metric == metric }, unread: [metric])
      end
    end
  end
end
