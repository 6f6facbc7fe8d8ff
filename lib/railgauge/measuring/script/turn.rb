# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # What a script did in one turn.
      class Turn < Value
        # Of each sample.
        attr_reader :seconds #: Array[Float]
        # The iterations in a sample.
        attr_reader :repeat #: Integer
        # Of one sample with nothing to do; zero where that was not measured.
        attr_reader :loop_seconds #: Float
        attr_reader :allocations #: Integer
        # When its last sample ended, on the monotonic clock.
        attr_reader :ended_at #: Float

        #: (Array[Turn]) -> Float
        def self.seconds(turns) = turns.flat_map(&:seconds).sum(0.0)

        #: () -> Integer
        def iterations = seconds.size * repeat

        # Each sample's seconds for one iteration, the loop included. A clock may be too coarse to see one.
        #: () -> Array[Float]
        def durations = seconds.map { |sample| [sample, 1e-9].max.to_f / repeat }
      end
    end
  end
end
