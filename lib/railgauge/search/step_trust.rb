# frozen_string_literal: true

module Railgauge
  module Search
    # Tells whether a step of a bisection may steer it.
    #
    # What the ends have too is a part of the history that is being searched, such as a page that has a new footer, and
    # would rule out every step. What only a step has is that commit's own, such as a page that was broken for a day.
    class StepTrust
      # With other work, a reading outside these shares of the whole loss is probably that work's doing.
      PLAUSIBLE_SHARES = (-0.5..1.5) #: Range[Float]

      # @rbs @ends: StepResult

      #: (StepResult) -> void
      def initialize(ends)
        @ends = ends
      end

      # Why it may not, given its share of the whole loss. Nil if it may.
      #: (StepResult, Float) -> String?
      def objection_to(step, share)
        difference = step.overall.differences.find { |one| !like_the_ends?(one) || !PLAUSIBLE_SHARES.cover?(share) }
        return "it does different work, in the #{difference.kind} of #{difference.action}" if difference

        doubt = step.doubts.find { |caveat| @ends.doubts.none? { |other| other.code == caveat.code } }
        "its reading is in doubt, because #{doubt.clause || doubt.message}" if doubt
      end

      # Whether one that may steer could still have led the wrong way.
      #: (StepResult) -> bool
      def shaky?(step)
        samples = @ends.overall.differences.map(&:sample)
        step.doubts.any? || step.overall.differences.any? { |difference| !samples.include?(difference.sample) }
      end

      private

      #: (Difference) -> bool
      def like_the_ends?(difference)
        @ends.overall.differences.any? { |other| other.action == difference.action && other.kind == difference.kind }
      end
    end
  end
end
