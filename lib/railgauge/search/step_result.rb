# frozen_string_literal: true

module Railgauge
  module Search
    # What one step of a search found of its one variant: the overall verdict, and all that a report says beside it.
    class StepResult < Value
      attr_reader :findings #: Analysis::Findings
      attr_reader :overall #: Analysis::Verdicts::Overall

      # A run may have gained a workload under load. Then the gravest verdict counts.
      #: (Run) -> StepResult
      def self.of(run)
        findings = Analysis::Findings.of(run)
        order = Analysis::Verdicts::Overall::VERDICTS
        gravest = findings.verdicts.min_by { |overall| order.index(overall.verdict).to_i }
        new(findings:, overall: gravest || raise(ArgumentError, "a step compares two variants"))
      end

      #: () -> Run
      def run = findings.run

      #: () -> String
      def verdict = overall.verdict

      #: () -> Array[Caveat]
      def caveats = findings.caveats

      # Those that undermine its readings. Where no changed code ran, the readings are sound, and show no change.
      #: () -> Array[Caveat]
      def doubts = overall.doubts.reject { |caveat| caveat.code == Caveat::CHANGE_NOT_RUN }

      # As it would be if those of this code had not been raised.
      #: (String) -> StepResult
      def without_caveats(code)
        kept = caveats.reject { |caveat| caveat.code == code }
        with(findings: findings.with(caveats: kept), overall: overall.with(caveats: overall.caveats & kept))
      end

      #: () -> String
      def sentence = Reports::Prose::VerdictSentence.new(findings, overall).to_s
    end
  end
end
