# frozen_string_literal: true

module Railgauge
  module Running
    module Lanes
      # What a lane's process does: it measures one round, and turns whatever goes wrong into an outcome.
      class LaneRound
        # What a driver learns in a lane ends with it, such as which replies are noise or which jobs fail. So a round
        # that took this many times its phases, for a replay or a new start, would do so every time.
        MOST_OVERHEAD = 1.25 #: Float
        LEAST_RESTART_SECONDS = 0.2 #: Float

        # @rbs @due: DueRound

        #: (DueRound) -> void
        def initialize(due)
          @due = due
        end

        #: () -> Outcome
        def call
          started_at = System::Clock.now
          round = @due.measure
          Outcome.new(round:, trouble: trouble_with(round, System::Clock.now - started_at), logs: @due.driver.logs)
        rescue TrialFailure => failure
          Outcome.new(void: void_for(failure), trouble: cause_of(failure), logs: @due.driver.logs)
        rescue => error
          Outcome.new(trouble: cause_of(error))
        end

        private

        #: (Round, Float) -> String?
        def trouble_with(round, seconds)
          return "it turned out to need a server" unless @due.sociable?

          restarted = seconds > round.seconds * MOST_OVERHEAD + LEAST_RESTART_SECONDS
          "its round took far longer than its trials" if restarted
        end

        # A program that cannot start beside another, as with a fixed port, is not to blame for that.
        #: (TrialFailure) -> Void?
        def void_for(failure)
          return if failure.served.zero?

          Void.new(workload: @due.name, number: @due.number, variant: failure.variant, cause: cause_of(failure))
        end

        #: (StandardError) -> String
        def cause_of(error) = System::Masking::Known.scrub(error.message)
      end
    end
  end
end
