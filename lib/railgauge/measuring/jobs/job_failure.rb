# frozen_string_literal: true

module Railgauge
  module Measuring
    module Jobs
      # A job went wrong in one variant, or its worker did. Whether that fails the trial depends on the other variants.
      class JobFailure < StandardError
        # What stops the run, if it comes to that.
        attr_reader :error #: TrialFailure
        # Of the job's class. Nil if the worker did not boot.
        attr_reader :job_name #: String?

        # @rbs @refused: bool

        # The message follows the name of the job, as in "fails (KeyError: no price, at app/jobs/bill_job.rb:7)".
        #: (String, error: TrialFailure, job_name: String?, refused: bool) -> void
        def initialize(message, error:, job_name:, refused:)
          super(message)
          @error = error
          @job_name = job_name
          @refused = refused
        end

        #: () -> String
        def variant = error.variant.to_s

        # Whether the fence is its cause, and not the variant.
        #: () -> bool
        def refused? = @refused
      end
    end
  end
end
