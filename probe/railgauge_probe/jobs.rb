# frozen_string_literal: true

module RailgaugeProbe
  # Notes each job that the app has really enqueued, as a line of a file that the controller reads and the worker takes
  # its jobs from. So no job that the trial did not enqueue is ever run, and a job leaves nothing in the server's heap.
  module Jobs
    SPOOL = RailgaugeProbe.setting("jobs")
    # Where no worker can stand in for the server's own threads, they keep their jobs.
    THREADS_KEEP_JOBS = RailgaugeProbe.on?("threads_keep_jobs")

    class << self
      # The queue is one that the controller's Jobs::Job lists. A job for later has no payload.
      def line_for(name, queue, payload)
        "#{label}\t#{name.to_s.tr("\t\n", "  ")}\t#{queue}\t#{[payload.to_s].pack("m0")}\n"
      end

      # One write in append mode keeps the server's processes apart.
      def note(line)
        @spool ||= File.open(SPOOL, "ab")
        @spool.syswrite(line)
      end

      # Of the action that this thread works for.
      def label
        totals = Spending.current
        totals && totals.label
      end

      # Whether what this thread enqueues belongs to the trial.
      def watched?
        true
      end
    end
  end
end

RailgaugeProbe::Spending.follow_requests
%w[active_jobs sidekiq_jobs].each { |part| require_relative "jobs/#{part}" }
RailgaugeProbe::Guards.install_loaded
