# frozen_string_literal: true

module Railgauge
  module Audit
    # Tries the patch of each lead in turn, confirms those that gain on fresh rounds, and then measures them together.
    class Prover
      NOT_MECHANICAL = "mending it is not mechanical" #: String
      OUT_OF_TIME = "the budget ended before its patch was tried" #: String
      SECRET = "its patch would hold a secret" #: String
      # A lead must cost so many margins for its gain to be likely to show.
      LIKELY_MARGINS = 2.5 #: Float
      FIXES = "fixes" #: String
      # As `name_of` names them.
      EARLIER_FIXES = "#{FIXES}/*_*-*-#{"[0-9a-f]" * 4}.patch" #: String
      TOGETHER = "all-fixes.patch" #: String

      # @rbs @experiment: Experiment
      # @rbs @diagnosis: Diagnosis
      # @rbs @step_runner: Search::StepRunner
      # @rbs @trials: PatchTrials
      # @rbs @notify: notify
      # @rbs @fixes: Array[Outcome]

      #: (Experiment, Diagnosis, step_runner: Search::StepRunner, deadline: Float, notify: notify) -> void
      def initialize(experiment, diagnosis, step_runner:, deadline:, notify:)
        @experiment = experiment
        @diagnosis = diagnosis
        @step_runner = step_runner
        @trials = PatchTrials.new(experiment, step_runner:, deadline:, digest: diagnosis.digest)
        @notify = notify
        @fixes = []
      end

      #: () -> Result
      def call
        [EARLIER_FIXES, TOGETHER].each { |pattern| @step_runner.discard(pattern) }
        outcomes = @diagnosis.leads.map { |lead| outcome_of(lead) }
        Result.new(diagnosis: @diagnosis, outcomes:, together: (together if @fixes.size > 1))
      end

      private

      #: (Lead) -> Outcome
      def outcome_of(lead)
        outcome = Outcome.new(lead:)
        return outcome.with(reason: lead.obstacle || NOT_MECHANICAL) if lead.edits.empty?

        patch = PatchFile.of(lead.edits, @diagnosis.sources)
        return outcome.with(reason: SECRET) unless patch

        patch = saved(patch, "unproven/#{name_of(lead, patch)}")
        reason = reason_to_pass(lead)
        reason ? outcome.with(patch:, reason:) : prove(lead, patch)
      end

      #: () -> Float
      def margin = @experiment.margin_of(@experiment.primary.fetch(0))

      #: (Lead) -> bool
      def shows_in_action?(lead) = @diagnosis.actions.size > 1 && lead.action_share >= margin * LIKELY_MARGINS

      #: (Lead) -> String?
      def reason_to_pass(lead)
        too_small = @diagnosis.share_of(lead) < margin && !shows_in_action?(lead)
        return "it could gain less than the margin of #{Reports::Numbers.percent(margin)}" if too_small

        OUT_OF_TIME unless @trials.time_for?(2 + later_runs)
      end

      # For all fixes together.
      #: () -> Integer
      def later_runs = @fixes.empty? ? 0 : 1

      #: (Lead, PatchFile) -> Outcome
      def prove(lead, patch)
        @notify.call("Trying a patch for #{lead.code} at #{lead.place}")
        proof = Proof.new(lead, patch, trials: @trials, later_runs:, notify: @notify)
        or_action = shows_in_action?(lead)
        only_action = or_action && @diagnosis.share_of(lead) < margin * LIKELY_MARGINS
        outcome = only_action ? proof.on_action : proof.on_mix(or_action:)
        outcome.fix? ? adopt(outcome, lead, patch) : outcome
      end

      #: (Outcome, Lead, PatchFile) -> Outcome
      def adopt(outcome, lead, patch)
        name = name_of(lead, patch)
        @step_runner.discard("unproven/#{name}")
        @fixes << outcome.with(patch: saved(patch, "#{FIXES}/#{name}"), writes: writes_of(lead, outcome))
        @fixes.fetch(-1)
      end

      #: (Lead, Outcome) -> Array[[String, Comparison]]
      def writes_of(lead, outcome)
        result = outcome.mix || outcome.result
        return [] unless result

        @diagnosis.writers[lead.table.to_s].to_a.filter_map do |action|
          comparison = Analysis::Comparisons.new(result.run, result.overall.workload, action:).primary.first
          [action, comparison] if comparison #: [String, Comparison]?
        end
      end

      # Of two that edit the same code, the earlier one counts.
      #: () -> Outcome
      def together
        edits = [] #: Array[Search::Code::Edit]
        @fixes.filter_map(&:lead).each do |lead|
          edits.concat(lead.edits) if lead.edits.product(edits).none? { |own, other| own.overlaps?(other) }
        end
        patch = PatchFile.of(edits, @diagnosis.sources)&.then { |whole| saved(whole, TOGETHER) }
        return Outcome.new(reason: SECRET) unless patch

        @notify.call("Trying all fixes together")
        Judgement.of(Outcome.new(patch:), notify: @notify) { @trials.fresh("together", patch, later_runs: 0) }
      end

      #: (PatchFile, String) -> PatchFile
      def saved(patch, name) = patch.with(path: @step_runner.keep(name, patch.text))

      # Its place tells it from others to a reader, and its digest to the file system.
      #: (Lead, PatchFile) -> String
      def name_of(lead, patch)
        subject = lead.table || "#{File.basename(lead.file.to_s).sub(/\..*/, "")}-#{lead.line}"
        "#{lead.code}-#{subject.gsub(/[^\w-]/, "_")}-#{System::Cache.key(patch.text)[0, 4]}.patch"
      end
    end
  end
end
