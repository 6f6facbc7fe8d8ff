# frozen_string_literal: true

module Railgauge
  module Search
    # Where a Narrowing found a loss to begin. Variants are named by their labels, which for `bisect` are commits.
    class Bisection < Value
      defaults culprit: nil, confirmation: nil, steps: {}, skipped: {}, unrun_change: nil

      # One of:
      # - "found";
      # - "spread", when no one variant has most of the loss;
      # - "skipped", when those that remain cannot be measured;
      # - "no_loss", when the bad end is not worse.
      attr_reader :outcome #: String
      attr_reader :culprit #: String?
      # The loss lies after the first of these, up to the last.
      attr_reader :range #: Array[String]
      # The bad end against the good one.
      attr_reader :ends #: Comparison
      # The last suspect against the one before it, on fresh rounds.
      attr_reader :confirmation #: Comparison?
      # By label, against the good end.
      attr_reader :steps #: Hash[String, Comparison]
      # By label, why.
      attr_reader :skipped #: Hash[String, String]
      # Where there is no loss, the caveat that no code in which the ends differ was loaded.
      attr_reader :unrun_change #: Caveat?
    end
  end
end
