# frozen_string_literal: true

module Railgauge
  module Analysis
    module Verdicts
      # Work that a variant does in jobs and its baseline in requests, or the other way round.
      class Move < Value
        # Nil for the whole mix.
        attr_reader :action #: String?
        # What its jobs take more for each action. Below zero, the work has left them.
        attr_reader :seconds #: Float

        #: () -> String
        def direction = seconds.positive? ? "into jobs" : "out of jobs"

        #: () -> String
        def to_s = "#{action || "it"} moves work #{direction}"
      end
    end
  end
end
