# frozen_string_literal: true

module Railgauge
  module Search
    # Where a Narrowing found a loss to begin. Variants are named by their labels, which for `bisect` are commits.
    class Bisection < Value
      defaults culprit: nil, confirmation: nil, confirmation_result: nil, steps: {}, skipped: {}, shaky_results: []

      # One of:
      # - "found";
      # - "spread", when no one variant has most of the loss;
      # - "skipped", when those that remain cannot be measured;
      # - "no_loss", when the bad end is better or equivalent;
      # - "different", when it does other work, and shows no loss;
      # - "inconclusive", when the ends are, or when the last suspect is neither confirmed nor cleared.
      attr_reader :outcome #: String
      attr_reader :culprit #: String?
      # The loss lies after the first of these, up to the last.
      attr_reader :range #: Array[String]
      # The figure that all comparisons here are of.
      attr_reader :loss #: Loss
      attr_reader :ends_result #: StepResult
      # The last suspect against the one before it, on fresh rounds.
      attr_reader :confirmation #: Comparison?
      attr_reader :confirmation_result #: StepResult?
      # By label, against the good end.
      attr_reader :steps #: Hash[String, Comparison]
      # By label, why.
      attr_reader :skipped #: Hash[String, String]
      # The steps that steered the search, although they were in doubt.
      attr_reader :shaky_results #: Array[StepResult]

      # The bad end against the good one.
      #: () -> Comparison
      def ends = loss.whole

      # Those that the answer rests on.
      #: () -> Array[StepResult]
      def results = [ends_result, confirmation_result].compact

      # Of the steps, only those that may have cost the answer.
      #: () -> Array[Caveat]
      def caveats
        of_steps = (outcome == "inconclusive") ? shaky_results.flat_map(&:doubts) : [] #: Array[Caveat]
        (results.flat_map(&:caveats) + of_steps).uniq(&:message)
      end
    end
  end
end
