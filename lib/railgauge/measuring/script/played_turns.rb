# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # The turns that one script has played in a series, with their tally.
      class PlayedTurns
        attr_reader :turns #: Array[Turn]
        attr_reader :tally #: Trials::Tally

        #: (?Trials::Tally) -> void
        def initialize(tally = Trials::Tally.new)
          @turns = []
          @tally = tally
        end

        #: (Turn) -> void
        def add(turn)
          turns << turn
          tally.durations.concat(turn.durations)
        end

        #: () -> Integer
        def iterations = turns.sum(&:iterations)

        # Of all samples, their loops included.
        #: () -> Float
        def seconds = turns.flat_map(&:seconds).sum(0.0)

        # The part of those that the loop around the block took.
        #: () -> Float
        def loop_seconds
          estimate = turns.sum(0.0) { |turn| turn.loop_seconds * turn.seconds.size }
          [estimate, seconds].min.to_f
        end

        # What it took, beside the samples, to time the loop alone.
        #: () -> Float
        def calibration_seconds = turns.sum(0.0, &:loop_seconds)
      end
    end
  end
end
