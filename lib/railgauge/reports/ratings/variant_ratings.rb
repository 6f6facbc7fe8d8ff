# frozen_string_literal: true

module Railgauge
  module Reports
    module Ratings
      # The ratings of one variant in one workload. None says `better` unless the overall verdict bears that out.
      class VariantRatings
        GUARD_WORDS = {
          held: "held", estimated: "unsettled", likely: "likely worse", proven: "worse"
        }.freeze #: Hash[Symbol, String]
        # Under these overall verdicts, a metric's gain is a gain.
        SOUND = ["better", "equivalent", Comparison::NO_WORSE].freeze #: Array[String]
        # A variant that is slower everywhere breaks the guard of every action.
        MOST_ACTIONS = 5 #: Integer

        # @rbs @findings: Analysis::Findings
        # @rbs @overall: Analysis::Verdicts::Overall

        #: (Analysis::Findings, String) -> Array[Rating]
        def self.on(findings, workload)
          findings.verdicts_on(workload).flat_map { |overall| new(findings, overall).to_a }
        end

        # Nil for a baseline.
        #: (Analysis::Findings, String, String) -> VariantRatings?
        def self.of(findings, workload, variant)
          overall = findings.verdict_of(workload, variant)
          new(findings, overall) if overall
        end

        #: (Analysis::Findings, Analysis::Verdicts::Overall) -> void
        def initialize(findings, overall)
          @findings = findings
          @overall = overall
        end

        # The primary metrics, the guards, then the rest. An action has a row only if its guard did not hold.
        #: () -> Array[Rating]
        def to_a
          shown = comparisons_of(nil).select { |comparison| comparison.primary || !unused?(comparison) }
          by_role = shown.map { |comparison| rate(comparison) }.group_by(&:role)
          [*by_role[:primary], *of_actions, *by_role[:guard], *by_role[:exploratory]]
        end

        #: () -> Array[Rating]
        def primary = @overall.primary.map { |comparison| rate(comparison) }

        # The guards that overrule the primary metrics.
        #: () -> Array[Rating]
        def overruling
          return [] unless @overall.overruled?

          gravest_first(@overall.broken_guards + @overall.likely_losses).map { |reading| of_guard(reading) }
        end

        #: (Comparison, ?action: String?) -> Rating
        def rate(comparison, action: nil)
          if comparison.primary
            verdict = @overall.of_only(comparison).word
            return Rating.new(comparison:, role: :primary, word: without_false_praise(verdict, comparison))
          end

          reading = guard_on(comparison.metric, action)
          return Rating.new(comparison:, action:, role: :guard, word: GUARD_WORDS.fetch(reading.state)) if reading

          word = without_false_praise(comparison.verdict, comparison)
          Rating.new(comparison:, action:, role: :exploratory, word:)
        end

        private

        #: (Comparison) -> bool
        def unused?(comparison)
          @findings.unused?(comparison.workload, comparison.metric, [comparison.baseline, comparison.variant])
        end

        #: (String, String?) -> Analysis::Verdicts::GuardReading?
        def guard_on(metric, action)
          @overall.guards.find { |reading| reading.guard.action == action && reading.guard.metric.name == metric }
        end

        #: (String, Comparison) -> String
        def without_false_praise(verdict, comparison)
          return verdict if verdict != "better" || SOUND.include?(@overall.word)

          comparison.difference.negative? ? "lower" : "higher"
        end

        #: () -> Array[Rating]
        def of_actions
          readings = @overall.guards.select { |reading| reading.guard.action && !reading.held? }
          gravest_first(readings).first(MOST_ACTIONS).map { |reading| of_guard(reading) }
        end

        #: (Array[Analysis::Verdicts::GuardReading]) -> Array[Analysis::Verdicts::GuardReading]
        def gravest_first(readings)
          readings.sort_by.with_index do |reading, index|
            [-GUARD_WORDS.keys.index(reading.state).to_i, -(reading.comparison.ratio || Float::INFINITY), index]
          end
        end

        # A guard is judged at a level of its own, but is shown at that of all other intervals.
        #: (Analysis::Verdicts::GuardReading) -> Rating
        def of_guard(reading)
          guard = reading.guard
          usual = comparisons_of(guard.action).find { |comparison| comparison.metric == guard.metric.name }
          rate(usual || reading.comparison, action: guard.action)
        end

        # With no action, those of the whole mix.
        #: (String?) -> Array[Comparison]
        def comparisons_of(action)
          return @findings.comparisons_of(@overall.workload, @overall.variant) unless action

          figures = @findings.actions_on(@overall.workload).select { |one| one.action == action }
          figures.flat_map(&:comparisons).select { |comparison| comparison.variant == @overall.variant }
        end
      end
    end
  end
end
