# frozen_string_literal: true

module Railgauge
  module Search
    # What `tune` found.
    class Tuning < Value
      defaults winner: nil, confirmation: nil, memory: nil, changes: [], caveats: [], result: nil, findings: nil

      attr_reader :goal #: String
      attr_reader :baseline #: Variant
      # Nil unless it was confirmed.
      attr_reader :winner #: Variant?
      # The names of the candidates that the best settings are made of.
      attr_reader :changes #: Array[String]
      # The best settings against the baseline, on fresh and long rounds: in the goal, and in PSS.
      attr_reader :confirmation #: Comparison?
      attr_reader :memory #: Comparison?
      # That test, with its overall verdict.
      attr_reader :result #: StepResult?
      # Of that test or, without one, of the baseline alone.
      attr_reader :findings #: Analysis::Findings?
      attr_reader :entrants #: Array[Entrant]
      attr_reader :caveats #: Array[Caveat]

      # Such as "YJIT with jemalloc".
      #: () -> String
      def description = changes.join(" with ")

      # Those that were ahead in the goal, but are out.
      #: () -> Array[Entrant]
      def ruled_out
        sign = (Metric::TABLE.fetch(goal).better == :higher) ? 1 : -1
        entrants.select do |entrant|
          ratio = entrant.ratio
          entrant.problem && ratio && sign * Math.log(ratio) > CandidateRace::LEAST_GAIN
        end
      end
    end
  end
end
