# frozen_string_literal: true

module Railgauge
  module Search
    module Gems
      # What a search among the gems of an upgrade has found.
      class Blame < Value
        defaults suspects: [], confirmation: nil, passes: [], whole: nil

        # One of:
        # - "found";
        # - "spread", when no few gems have most of the loss;
        # - "code", when the commits show a loss, and their gems alone do not;
        # - "no_loss", "different" or "inconclusive", as for commits.
        attr_reader :outcome #: String
        attr_reader :upgrade #: Upgrade
        # The commit whose code every step ran.
        attr_reader :commit #: String
        # All new gems against all old ones.
        attr_reader :ends #: StepResult
        # The gems at which the loss began.
        attr_reader :suspects #: Array[String]
        # Those alone, with what they need, against all old ones on fresh rounds.
        attr_reader :confirmation #: StepResult?
        attr_reader :passes #: Array[Bisection]
        # The bad commit against the good one, if that had to be measured.
        attr_reader :whole #: StepResult?

        # The smallest set that carries the loss. Empty unless that is confirmed.
        #: () -> Array[String]
        def gems = (outcome == "found") ? upgrade.completed(suspects) : []

        # By step, why.
        #: () -> Hash[String, String]
        def skipped = passes.flat_map { |pass| pass.skipped.to_a }.to_h

        #: () -> Array[StepResult]
        def results = [ends, whole, confirmation].compact
      end
    end
  end
end
