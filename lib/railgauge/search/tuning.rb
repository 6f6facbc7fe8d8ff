# frozen_string_literal: true

module Railgauge
  module Search
    # What `tune` found.
    class Tuning < Value
      defaults winner: nil, confirmation: nil, memory: nil, changes: [], caveats: []

      attr_reader :goal #: String
      # Nil unless it was confirmed.
      attr_reader :winner #: Variant?
      # The names of the candidates that the best settings are made of.
      attr_reader :changes #: Array[String]
      # The best settings against the baseline, on fresh and long rounds: in the goal, and in PSS.
      attr_reader :confirmation #: Comparison?
      attr_reader :memory #: Comparison?
      attr_reader :entrants #: Array[Entrant]
      attr_reader :caveats #: Array[Caveat]

      # Such as "YJIT with jemalloc".
      #: () -> String
      def description = changes.join(" with ")
    end
  end
end
