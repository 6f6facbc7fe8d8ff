# frozen_string_literal: true

module Railgauge
  module Measuring
    module Jobs
      # One job that a trial has enqueued.
      class Job < Value
        # Of its action. It is empty for a job from the boot or from signing in.
        attr_reader :label #: String
        # Of its class.
        attr_reader :name #: String
        # Where it waits: in "sidekiq", in a "table", for the server's own "threads", in a "list" that nothing takes
        # from, or in some "other" place.
        attr_reader :queue #: String
        # Whether it is scheduled for later.
        attr_reader :later #: bool
        # Of its line in the spool.
        attr_reader :offset #: Integer

        # Whether the server would have run it itself.
        #: () -> bool
        def withheld? = queue == "threads"
      end
    end
  end
end
