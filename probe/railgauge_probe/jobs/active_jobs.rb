# frozen_string_literal: true

require_relative "queue_tables"

module RailgaugeProbe
  module Jobs
    # Sees Active Job's jobs where they reach the adapter. Its own events come earlier: before a callback has aborted
    # the enqueue, and before the transaction that it waits for is rolled back.
    module ActiveJobs
      # While an adapter is enqueueing, :open, or :taken once the job has been run or noted within that call.
      STATE = :railgauge_enqueue
      REQUEST = "#{File.expand_path("../app.rb", __dir__)}:"
      # The queues within this process, by the name of their adapter.
      QUEUES = {"AsyncAdapter" => "threads", "SuckerPunchAdapter" => "threads", "TestAdapter" => "list"}.freeze
      # These two ways to fail are not raised, since the job is to be tried again.
      RETRIES = /\A(enqueue_retry|retry_stopped)\.active_job\z/

      # These two are put in front of an adapter.
      module Singly
        def enqueue(job)
          ActiveJobs.enqueueing(self, [job]) { super }
        end

        def enqueue_at(job, *)
          ActiveJobs.enqueueing(self, [job]) { super }
        end
      end

      module InBulk
        def enqueue_all(jobs)
          ActiveJobs.enqueueing(self, jobs) { super }
        end
      end

      Guards.wrap("ActiveJob::QueueAdapter::ClassMethods", :queue_adapter) do |original, _arguments, _block|
        adapter = original.call
        watch(adapter) unless Singly === adapter || adapter.frozen?
        adapter
      end

      # An adapter that performs a job at once makes it part of the request.
      Guards.wrap("ActiveJob::Execution", :perform_now) do |original, _arguments, _block|
        next original.call unless Thread.current[STATE]

        begin
          Thread.current[STATE] = nil
          original.call
        ensure
          Thread.current[STATE] = :taken
        end
      end

      # An adapter's own threads would run a job a second time, and in any variant's turn.
      Guards.wrap("ActiveJob::Execution::ClassMethods", :execute) do |original, arguments, _block|
        original.call(*arguments) if THREADS_KEEP_JOBS || !on_adapters_thread?
      end

      class << self
        def enqueueing(adapter, jobs)
          # One of an adapter's methods may call another.
          return yield if Thread.current[STATE]

          begin
            Thread.current[STATE] = :open
            result = yield
            jobs.each { |job| note(adapter, job) } if Thread.current[STATE] == :open && Jobs.watched?
            result
          ensure
            Thread.current[STATE] = nil
          end
        end

        # The adapter has passed its job on to a library that is watched itself.
        def passed_on
          Thread.current[STATE] &&= :taken
        end

        # Takes a job out of its queue, and gives what performs it.
        def take(payload)
          adapter, data = Marshal.load(payload)
          QueueTables.remove(adapter, data["provider_job_id"])
          -> { ::ActiveJob::Base.execute(data) }
        end

        # Yields each error after which a job is retried or given up.
        def on_retry
          return unless defined?(::ActiveJob)

          ::ActiveSupport::Notifications.subscribe(RETRIES) { |*, event| yield event[:error] if event[:error] }
        end

        private

        def watch(adapter)
          adapter.singleton_class.send(:prepend, InBulk) if adapter.respond_to?(:enqueue_all)
          adapter.singleton_class.send(:prepend, Singly)
        end

        def on_adapters_thread?
          return false if Thread.current[STATE] || Thread.current == Thread.main

          caller.none? { |frame| frame.start_with?(REQUEST) }
        end

        # Sidekiq may put its push off until a commit, or drop it, so it alone knows what it has enqueued.
        def note(adapter, job)
          name = (adapter.is_a?(Module) ? adapter : adapter.class).name.to_s
          return if name.include?("Sidekiq") || (job.respond_to?(:enqueue_error) && job.enqueue_error)
          return note_row(name, job) if QueueTables.used_by?(name)

          queue = QUEUES.fetch(name[/\w*\z/], "other")
          Jobs.note(line_for(name, queue, job)) unless THREADS_KEEP_JOBS && queue == "threads"
        end

        # A job has no id if its queue has turned it down.
        def note_row(adapter, job)
          return unless job.provider_job_id

          line = line_for(adapter, "table", job)
          QueueTables.after_commit(adapter) { Jobs.note(line) }
        end

        def line_for(adapter, queue, job)
          later = job.scheduled_at && job.scheduled_at.to_f > Time.now.to_f
          Jobs.line_for(job.class.name, queue, later ? nil : payload_of(adapter, job))
        end

        # One whose own `serialize` gives what cannot leave this process is only counted.
        def payload_of(adapter, job)
          Marshal.dump([adapter, job.serialize])
        rescue TypeError
          nil
        end
      end
    end
  end
end
