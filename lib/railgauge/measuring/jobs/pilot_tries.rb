# frozen_string_literal: true

module Railgauge
  module Measuring
    module Jobs
      # Runs a pilot. If it fails for no fault of a job's own, further tries tell whether running jobs is to blame,
      # since a scenario that works only without a worker is measured so.
      class PilotTries
        # @rbs @policy: Policy
        # @rbs @pilot: ^() -> Pilot

        #: (Policy) { () -> Pilot } -> void
        def initialize(policy, &pilot)
          @policy = policy
          @pilot = pilot
        end

        #: () -> Pilot
        def call
          settled
        rescue TrialFailure, Traffic::ScenarioError => failure
          raise unless @policy.may_be_to_blame?

          jobless = @policy.without_jobs { attempted } || raise(failure)
          once_more(jobless)
        end

        private

        # A pilot may fail by bad luck. If no baseline fails so, a variant's jobs may be at fault.
        #: (Pilot) -> Pilot
        def once_more(jobless)
          settled
        rescue TrialFailure, Traffic::ScenarioError => failure
          raise if @policy.job_failed?

          reason = "the pilot got through only without a worker: with one, #{failure.message}"
          @policy.leave_out(nil, reason, undermines: baselines_cope?(failure))
          jobless
        end

        # The variant that a failure names may only have been the first to take its turn.
        #: (Error) -> bool
        def baselines_cope?(failure)
          return false if @policy.baseline?(failure.variant.to_s)

          !@policy.with_baselines_jobs_alone { attempted }.nil?
        end

        # Nil if it fails.
        #: () -> Pilot?
        def attempted
          settled
        rescue TrialFailure, Traffic::ScenarioError
          nil
        end

        #: () -> Pilot
        def settled = @policy.until_settled { @pilot.call }
      end
    end
  end
end
