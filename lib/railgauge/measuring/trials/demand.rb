# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # What a program asked of the cores over some turns. It tells a program that waits, and one that works on several
      # cores, from one that is only slowed by a busy machine.
      class Demand < Value
        defaults actions: 0, seconds: 0.0, waiting_seconds: 0.0, beyond_cores_seconds: 0.0

        # Less than this for each action is the server's own doing, or the kernel's.
        LEAST_SECONDS = 0.0005 #: Float
        LEAST_WAITING_SHARE = 0.5 #: Float
        LEAST_PARALLEL_SHARE = 0.1 #: Float

        attr_reader :actions #: Integer
        # Of the turns.
        attr_reader :seconds #: Float
        # In which none of its threads was on a core or in line for one, and neither was the client.
        attr_reader :waiting_seconds #: Float
        # Of work that more cores could have taken.
        attr_reader :beyond_cores_seconds #: Float

        #: (Demand) -> Demand
        def +(other)
          Demand.new(
            actions: actions + other.actions,
            seconds: seconds + other.seconds,
            waiting_seconds: waiting_seconds + other.waiting_seconds,
            beyond_cores_seconds: beyond_cores_seconds + other.beyond_cores_seconds
          )
        end

        #: () -> bool
        def mostly_waits? = matters?(waiting_seconds, share: LEAST_WAITING_SHARE)

        #: () -> bool
        def parallel? = matters?(beyond_cores_seconds, share: LEAST_PARALLEL_SHARE)

        private

        #: (Float, share: Float) -> bool
        def matters?(part, share:) = part > seconds * share && part > actions * LEAST_SECONDS
      end
    end
  end
end
