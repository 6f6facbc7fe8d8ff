# frozen_string_literal: true

module Railgauge
  module Measuring
    module Pilots
      # What takes a pilot long to learn of one variant. The fields are those of a PilotObservation.
      class Lesson < Value
        attr_reader :variant #: String
        attr_reader :curve #: Array[Float]
        attr_reader :warmup #: Integer
        attr_reader :settled #: bool
        attr_reader :turn_seconds #: Float
        attr_reader :collections_per_action #: Float
        attr_reader :collection_seconds #: Float?
        attr_reader :enough_actions #: Float?
        attr_reader :quiet_seconds #: Float
        attr_reader :waits #: bool

        #: (PilotObservation) -> Lesson
        def self.of(observation) = new(**observation.to_h.slice(*fields))

        # The logarithm of how much slower a short rehearsal's last block was than the same block of this one.
        #: (PilotObservation) -> Float
        def gap_to(observation)
          block = [observation.curve.size, curve.size].min.to_i - 1
          Math.log(observation.curve.fetch(block) / curve.fetch(block))
        end

        # A short rehearsal's observation, with what it had no time to see.
        #: (PilotObservation) -> PilotObservation
        def complete(observation)
          observation.with(**to_h).with(
            quiet_seconds: [quiet_seconds, observation.quiet_seconds].max,
            waits: waits || observation.waits
          )
        end
      end
    end
  end
end
