# frozen_string_literal: true

module Railgauge
  module Analysis
    # Decides whether a run's findings pass `--fail-on`. Only primary comparisons count.
    class Gate
      # The verdicts that each value of --fail-on fails.
      FAILING = {"worse" => %w[worse], "inconclusive" => %w[worse inconclusive]}.freeze #: Hash[String, Array[String]]

      # Empty without --fail-on, when everything passes.
      attr_reader :failing_verdicts #: Array[String]

      # @rbs @findings: Findings

      #: (Findings, fail_on: String?) -> void
      def initialize(findings, fail_on:)
        @findings = findings
        @failing_verdicts = FAILING.fetch(fail_on.to_s, [])
      end

      #: () -> Array[Comparison]
      def failures = primary_comparisons.select { |comparison| failing_verdicts.include?(comparison.verdict) }

      #: () -> bool
      def passed? = failures.empty?

      #: () -> Integer
      def inconclusive_count = primary_comparisons.count { |comparison| !comparison.conclusive? }

      # Whether a gate was asked for, and passed where a stricter one would have failed.
      #: () -> bool
      def passed_with_doubt?
        return false if !asked_for? || awaits_other_shards?

        passed? && inconclusive_count.positive?
      end

      # Whether a gate was asked for, and cannot decide until the shards that are missing have been merged.
      #: () -> bool
      def undecided? = asked_for? && passed? && awaits_other_shards?

      # The primary comparison that is worse by most.
      #: () -> Comparison?
      def worst_regression = primary_comparisons.select(&:worse?).max_by { |comparison| size_of_change(comparison) }

      private

      #: () -> bool
      def asked_for? = failing_verdicts.any?

      #: () -> Array[Comparison]
      def primary_comparisons = @findings.comparisons.select(&:primary)

      # Until they are all merged, shards are inconclusive by design.
      #: () -> bool
      def awaits_other_shards? = !@findings.run.plan.shards.nil? && !@findings.complete

      # A rise from zero has no ratio, and counts as a doubling.
      #: (Comparison) -> Float
      def size_of_change(comparison)
        ratio = comparison.ratio || 2.0
        (ratio - 1).abs
      end
    end
  end
end
