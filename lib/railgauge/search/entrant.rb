# frozen_string_literal: true

module Railgauge
  module Search
    # How one candidate did in its race. These figures chose the winner, so they flatter it, and are no result.
    class Entrant < Value
      defaults ratio: nil, pss: nil, rounds: 0, problem: nil

      attr_reader :name #: String
      attr_reader :kind #: String
      # In the goal, against the best settings before its race.
      attr_reader :ratio #: Float?
      attr_reader :pss #: Float?
      attr_reader :rounds #: Integer
      # Why it was out: it crashed, did different work, broke a guard, or took too much memory.
      attr_reader :problem #: String?
    end
  end
end
