# frozen_string_literal: true

module Railgauge
  module Audit
    # Says whether a measured patch is a fix, and why not.
    module Judgement
      # The block measures. What goes wrong with the app as it is would go wrong for every patch, and is raised.
      #: (Outcome, notify: notify) { () -> Search::StepResult } -> Outcome
      def self.of(outcome, notify:)
        result = yield
        measured = outcome.with(result:, reason: objection_to(result))
        change = measured.comparison&.then { |comparison| Reports::Figures.new(comparison).change_with_interval }
        notify.call("  #{result.verdict} #{change}")
        measured
      rescue MeasureError, InputError => error
        raise if Search::Narrowing::FATAL_CODES.any?(error.code) || error.variant == PatchTrials::BASELINE

        reason = "it failed: #{System::Masking::Known.scrub(error.message)}"
        notify.call("  #{reason}")
        outcome.with(reason:)
      end

      # Nil if it is `better`, and has lost nothing under any load that was added.
      #: (Search::StepResult) -> String?
      def self.objection_to(result)
        bad = result.findings.verdicts.find { |overall| overall.loss? || overall.different? }
        overall = bad || result.overall
        return if overall.verdict == "better"

        difference = overall.differences.first
        return "it changes the #{difference.kind} of #{difference.action}: #{difference.sample}" if difference
        return "the budget ended before it had a verdict" if result.run.rounds.size < result.run.plan.looks.fetch(0)

        findings = Reports::Prose::VerdictSentence.new(result.findings, overall).findings if overall.primary.any?
        ["it is `#{overall.verdict}`", findings].compact.join(": ")
      end
      private_class_method :objection_to
    end
  end
end
