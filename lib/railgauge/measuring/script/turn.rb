# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # What a script did in one turn.
      class Turn < Value
        MOST_SAMPLES = 250 #: Integer
        # A reply is three numbers and then the samples, of eight bytes each. It always has room for the most.
        REPLY_BYTES = 8 * (3 + MOST_SAMPLES) #: Integer
        NANOSECOND = 1e-9 #: Float

        # Of each sample.
        attr_reader :seconds #: Array[Float]
        # The iterations in a sample.
        attr_reader :repeat #: Integer
        # Of one sample with nothing to do; zero where that was not measured.
        attr_reader :loop_seconds #: Float
        attr_reader :allocations #: Integer
        # When its last sample ended, on the monotonic clock.
        attr_reader :ended_at #: Float

        #: (String, samples: Integer, repeat: Integer) -> Turn
        def self.from_reply(reply, samples:, repeat:)
          allocations, *nanoseconds = reply.unpack("Q<#{3 + samples}")
          loop_seconds, ended_at, *seconds = nanoseconds.map { |count| count.to_f / 1e9 }
          new(seconds:, repeat:, loop_seconds:, allocations:, ended_at:)
        end

        #: () -> Integer
        def iterations = seconds.size * repeat

        # Each sample's seconds for one iteration, the loop included. A clock may be too coarse to see one.
        #: () -> Array[Float]
        def durations = seconds.map { |sample| [sample, NANOSECOND].max.to_f / repeat }
      end
    end
  end
end
