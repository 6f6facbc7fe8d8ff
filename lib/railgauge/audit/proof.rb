# frozen_string_literal: true

module Railgauge
  module Audit
    # Measures one lead's patch until it is a fix, or has a reason not to be.
    #
    # A gain for one page among many is lost in the mix. So a patch that does no harm to the mix, and shows no gain
    # there, is then tried on the action in which its lead costs most.
    class Proof
      HARMLESS_VERDICTS = %w[better equivalent inconclusive].freeze #: Array[String]
      UNCONFIRMED = "fresh rounds did not confirm its gain" #: String

      # @rbs @lead: Lead
      # @rbs @patch: PatchFile
      # @rbs @trials: PatchTrials
      # @rbs @later_runs: Integer
      # @rbs @notify: notify

      # It leaves time for so many runs after its own.
      #: (Lead, PatchFile, trials: PatchTrials, later_runs: Integer, notify: notify) -> void
      def initialize(lead, patch, trials:, later_runs:, notify:)
        @lead = lead
        @patch = patch
        @trials = trials
        @later_runs = later_runs
        @notify = notify
      end

      # With `or_action`, it may go on to the lead's action.
      #: (or_action: bool) -> Outcome
      def on_mix(or_action:)
        outcome = tried_and_confirmed(nil)
        mix = outcome.result
        return outcome if outcome.fix? || !or_action || !@trials.time_for?(2 + @later_runs)

        (mix && harmless?(mix)) ? on_action_after(outcome) : outcome
      end

      # For a lead that is too small for the mix, which is then only checked. Half a check is worth nothing, so it may
      # take the time of the runs after it.
      #: () -> Outcome
      def on_action
        checked = judged { @trials.check(@patch, later_runs: @later_runs) }
        mix = checked.result
        (mix && harmless?(mix)) ? on_action_after(checked) : checked
      end

      private

      # An action may need the others, and then even the app as it is fails with that one alone.
      #: (Outcome) -> Outcome
      def on_action_after(of_mix)
        tried_and_confirmed(@lead.action).with(mix: of_mix.result)
      rescue MeasureError => error
        raise unless error.variant == PatchTrials::BASELINE

        of_mix.with(reason: "the mix proves no gain, and #{@lead.action} cannot be played alone")
      end

      #: (Search::StepResult) -> bool
      def harmless?(result)
        verdicts = result.findings.verdicts
        sound = result.overall.primary.any? && result.doubts.empty? && verdicts.flat_map(&:likely_losses).empty?
        sound && verdicts.all? { |overall| HARMLESS_VERDICTS.include?(overall.verdict) }
      end

      #: (String?) -> Outcome
      def tried_and_confirmed(action)
        @notify.call("  On #{action} alone") if action
        tried = judged { @trials.first(@patch, later_runs: 1 + @later_runs, action:) }
        return tried unless tried.fix?

        confirmed = judged { @trials.fresh("confirm", @patch, later_runs: @later_runs, action:) }
        confirmed.fix? ? confirmed : confirmed.with(reason: "#{UNCONFIRMED}, since #{confirmed.reason}")
      end

      #: () { () -> Search::StepResult } -> Outcome
      def judged(&measure) = Judgement.of(Outcome.new(lead: @lead, patch: @patch), notify: @notify, &measure)
    end
  end
end
