# frozen_string_literal: true

module Railgauge
  # One metric of a variant against the baseline: ratio, interval and verdict.
  class Comparison < Value
    VERDICTS = %w[better worse equivalent inconclusive].freeze #: Array[String]
    NO_WORSE = "no worse" #: String

    defaults ratio: nil, low: nil, high: nil, rounds_needed: nil, difference_low: nil, difference_high: nil
    defaults no_worse: nil

    attr_reader :workload #: String
    attr_reader :baseline #: String
    attr_reader :variant #: String
    attr_reader :metric #: String
    attr_reader :primary #: bool
    attr_reader :unit #: String
    # Geometric means, or arithmetic ones where a reading can be zero, so that their quotient is the ratio.
    attr_reader :baseline_value #: Float
    attr_reader :variant_value #: Float
    # Variant over baseline. Nil when the baseline is zero.
    attr_reader :ratio #: Float?
    # Nil with the ratio, and when the rounds show no spread to build an interval from.
    attr_reader :low #: Float?
    attr_reader :high #: Float?
    # Variant minus baseline, in the metric's unit.
    attr_reader :difference #: Float
    attr_reader :difference_low #: Float?
    attr_reader :difference_high #: Float?
    # The rounds in which both have a reading.
    attr_reader :rounds #: Integer
    # One of VERDICTS.
    attr_reader :verdict #: String
    # True if it is inconclusive only between better and equivalent, which a gate does not go on to tell apart.
    attr_reader :no_worse #: true?
    # When inconclusive, roughly how many more rounds a verdict would take, if that can be told.
    attr_reader :rounds_needed #: Integer?

    #: () -> bool
    def conclusive? = verdict != "inconclusive"

    # Whether it tells what its run was meant to find out.
    #: () -> bool
    def answered? = conclusive? || no_worse == true

    # Its verdict, as people are told it.
    #: () -> String
    def word = no_worse ? NO_WORSE : verdict

    #: () -> bool
    def changed? = verdict == "better" || worse?

    #: () -> bool
    def worse? = verdict == "worse"
  end
end
