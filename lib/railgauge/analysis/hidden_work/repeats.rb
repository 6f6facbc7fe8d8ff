# frozen_string_literal: true

module Railgauge
  module Analysis
    module HiddenWork
      # The caveat of a gain that a cache could owe to the scenario, which asks for the same things again and again.
      class Repeats
        # From here on repeats could explain any gain, and from the lesser share a gain that is no larger than they are.
        MOST_SHARE = 0.5 #: Float
        LEAST_SHARE = 0.25 #: Float

        # @rbs @rivals: Rivals

        # Of a variant against its baseline.
        #: (Rivals) -> void
        def initialize(rivals)
          @rivals = rivals
        end

        #: () -> Caveat?
        def caveat
          share = @rivals.own("repeat_share")
          return if @rivals.same_program? || !could_explain_gain?(share) || !@rivals.ahead?

          fact = "#{(share * 100).floor}% of its timed requests were repeats"
          message = "#{@rivals.name} gains on #{@rivals.workload.name}, where #{fact} of earlier ones. " \
            "If the gain comes from a cache, real traffic may hit it less often. Draw ids from as many as production " \
            "has, with `user.rand` in a scenario."
          @rivals.caveat("repeated_requests", message, clause: "#{fact}, which would flatter a cache")
        end

        private

        #: (Float) -> bool
        def could_explain_gain?(share)
          return false if share < LEAST_SHARE

          share >= MOST_SHARE || @rivals.saved_seconds <= @rivals.rival_seconds * share
        end
      end
    end
  end
end
