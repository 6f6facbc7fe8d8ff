# frozen_string_literal: true

module Railgauge
  module Measuring
    module Jobs
      # Watches one action for a wait on a job, which would be in vain: a worker starts only after the action.
      class Polling
        # @rbs!
        #   interface _Clock
        #     def now: () -> Float
        #   end

        # An action that asks for the same thing this often is taken to poll.
        REPEATS = 5 #: Integer

        # @rbs @clock: _Clock
        # @rbs @spool: Spool
        # @rbs @policy: Policy
        # @rbs @limit: Trials::TimeLimit
        # @rbs @deadline: Float
        # @rbs @reads: Hash[[String, Traffic::Request::options], Integer]

        # The clock is the one that times the action.
        #: (Spool, Policy, Trials::TimeLimit, ?clock: _Clock) -> void
        def initialize(spool, policy, limit, clock: System::Clock)
          @clock = clock
          @spool = spool
          @policy = policy
          @limit = limit
          @deadline = clock.now + limit.seconds
          @reads = {}
        end

        #: (String, String, Traffic::Request::options) -> void
        def see(verb, path, options)
          see_read([path, options]) if verb == "GET"
          see_overdue if @clock.now > @deadline
        end

        private

        #: ([String, Traffic::Request::options]) -> void
        def see_read(read)
          count = @reads[read] = @reads.fetch(read, 0) + 1
          return unless count == REPEATS

          job = withheld_job
          @policy.give_up("an action repeats a request while #{job.name} waits, as if it polled for that job") if job
        end

        # Not every poll repeats itself, and the job may be an earlier action's.
        #: () -> void
        def see_overdue
          @deadline = Float::INFINITY
          return if @spool.empty?

          @policy.give_up("an action #{@limit.problem}, as if it polled for a job")
          job = withheld_job
          return unless job

          raise InputError.new("the action #{@limit.problem}, and may poll for #{job.name}, which is only counted",
            hint: "take `jobs: enqueue` out, or raise the workload's #{@limit.key}")
        end

        #: () -> Job?
        def withheld_job = @spool.waiting.find(&:withheld?)
      end
    end
  end
end
