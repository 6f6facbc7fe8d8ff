# frozen_string_literal: true

module Railgauge
  module Search
    # What one step of a search found of its one variant: the overall verdict, and all that a report says beside it.
    class StepResult < Value
      attr_reader :findings #: Analysis::Findings
      attr_reader :overall #: Analysis::Verdicts::Overall

      #: (Run) -> StepResult
      def self.of(run)
        findings = Analysis::Findings.of(run)
        new(findings:, overall: findings.verdicts.fetch(0))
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

      #: (Caveat) -> StepResult
      def with_caveat(caveat)
        doubted = overall.with(caveats: [*overall.caveats, caveat])
        with(findings: findings.with(caveats: [*caveats, caveat]), overall: doubted)
      end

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
