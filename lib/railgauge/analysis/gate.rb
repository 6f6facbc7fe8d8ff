# frozen_string_literal: true

module Railgauge
  module Analysis
    # Decides whether the overall verdicts of a run pass `--fail-on`.
    class Gate
      # The verdicts that each word of --fail-on fails.
      FAILING = {
        "worse" => Verdicts::Overall::LOSSES,
        "different" => %w[different],
        "inconclusive" => [*Verdicts::Overall::LOSSES, "inconclusive"]
      }.freeze #: Hash[String, Array[String]]

      # @rbs @findings: Findings
      # @rbs @failing: Array[String]

      # A gate that fails losses, and passes what is inconclusive, has no need to tell better from equivalent.
      #: (Array[String]) -> Aim
      def self.aim_of(fail_on)
        (fail_on.include?("worse") && !fail_on.include?("inconclusive")) ? Aim::GATE : Aim::VERDICT
      end

      # Without a word in `fail_on`, everything passes.
      #: (Findings, fail_on: Array[String]) -> void
      def initialize(findings, fail_on:)
        @findings = findings
        @failing = fail_on.flat_map { |word| FAILING.fetch(word) }
      end

      #: () -> Array[Verdicts::Overall]
      def failures = verdicts.select { |overall| fails?(overall) }

      # One verdict can hide another, and the gate looks behind it.
      #: (Verdicts::Overall) -> bool
      def fails?(overall)
        return true if @failing.include?(overall.verdict)
        return true if @failing.include?("different") && overall.different?

        @failing.include?("inconclusive") && overall.inconclusive?
      end

      #: () -> bool
      def passed? = failures.empty?

      # The overall verdicts with which a gate that was asked for has passed, and a stricter one would have failed.
      #: () -> Array[Verdicts::Overall]
      def passed_with_doubt
        return [] if !asked_for? || !passed? || awaits_other_shards?

        verdicts.select { |overall| overall.loss? || overall.different? || overall.unanswered? }
      end

      # The workloads in which `--fail-on different` had nothing to go by.
      #: () -> Array[String]
      def unchecked_workloads
        return [] unless @failing.include?("different")

        verdicts.map(&:workload).uniq.reject { |workload| @findings.run.differences_of(workload) }
      end

      # Whether a gate was asked for, and cannot decide until the shards that are missing have been merged.
      #: () -> bool
      def undecided? = asked_for? && passed? && awaits_other_shards?

      # The primary comparison that is worse by most or, if there is none, the guard.
      #: () -> Comparison?
      def worst_regression
        losses = verdicts.flat_map(&:primary).select(&:worse?)
        losses = verdicts.flat_map(&:broken_guards).map(&:comparison) if losses.empty?
        losses.max_by { |comparison| size_of_change(comparison) }
      end

      private

      #: () -> bool
      def asked_for? = @failing.any?

      # A workload that was given up before it had a result is a failure to measure, and none of the gate.
      #: () -> Array[Verdicts::Overall]
      def verdicts
        @findings.verdicts.reject do |overall|
          overall.primary.empty? && overall.differences.empty? && @findings.run.failure_of(overall.workload)
        end
      end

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
