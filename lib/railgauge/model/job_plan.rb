# frozen_string_literal: true

module Railgauge
  # What is done with an app's jobs, alike in all variants and on all hosts.
  class JobPlan < Value
    defaults seen: false, worker: false, left_out: []

    # Whether they may be run, and not only counted.
    attr_reader :run #: bool
    # Whether some action of some variant has any.
    attr_reader :seen #: bool
    # Whether every trial starts a worker.
    attr_reader :worker #: bool
    # The names of the classes that are only counted.
    attr_reader :left_out #: Array[String]

    # With what another has learned.
    #: (JobPlan) -> JobPlan
    def +(other)
      both_run = run && other.run
      JobPlan.new(
        run: both_run, seen: seen || other.seen, worker: both_run && (worker || other.worker),
        left_out: left_out | other.left_out
      )
    end

    # Those that its trials read.
    #: () -> Array[String]
    def metrics
      return [] unless seen

      worker ? %w[jobs job_time] : %w[jobs]
    end
  end
end
