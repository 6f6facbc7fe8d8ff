# frozen_string_literal: true

module Railgauge
  module Audit
    # Says why a measured patch is no fix.
    module Objection
      # Nil if it is `better`, and has lost nothing under any load that was added.
      #: (Search::StepResult) -> String?
      def self.to(result)
        bad = result.findings.verdicts.find { |overall| overall.loss? || overall.different? }
        overall = bad || result.overall
        return if overall.verdict == "better"

        difference = overall.differences.first
        return "it changes the #{difference.kind} of #{difference.action}: #{difference.sample}" if difference
        return "the budget ended before it had a verdict" if result.run.rounds.size < result.run.plan.looks.fetch(0)

        findings = Reports::Prose::VerdictSentence.new(result.findings, overall).findings if overall.primary.any?
        ["it is `#{overall.verdict}`", findings].compact.join(": ")
      end
    end
  end
end
