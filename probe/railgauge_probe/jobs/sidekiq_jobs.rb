# frozen_string_literal: true

module RailgaugeProbe
  module Jobs
    # Sees the jobs that Sidekiq pushes to Redis, Active Job's among them, and performs them as its server would.
    module SidekiqJobs
      # The job was taken by something else, or its queue is in another Redis.
      class NotInQueue < StandardError
      end

      Guards.wrap("Sidekiq::Client", :raw_push) do |original, arguments, _block|
        jobs = arguments.first
        # Before version 7, the push takes that key out.
        later = jobs.any? { |job| job.key?("at") }
        result = original.call(*arguments)
        ActiveJobs.passed_on
        jobs.each { |job| note(job, later) } if Jobs.watched? && !inline?
        result
      end

      # One inside the server would take the jobs in any variant's turn.
      Guards.wrap("Sidekiq::Embedded", :run) {} unless THREADS_KEEP_JOBS

      class << self
        # Takes a job out of its queue, and gives what performs it.
        def take(payload)
          job = ::Sidekiq.load_json(payload.force_encoding("UTF-8"))
          removed = ::Sidekiq.redis { |redis| redis.lrem("queue:#{job["queue"]}", -1, payload) }
          raise NotInQueue, "the job is not in Sidekiq's queue #{job["queue"]}" if removed == 0

          -> { reloader.call { perform(job) } }
        end

        private

        def inline?
          defined?(::Sidekiq::Testing) && ::Sidekiq::Testing.inline?
        end

        def note(job, later)
          payload = ::Sidekiq.dump_json(job) unless later
          Jobs.note(Jobs.line_for(job["wrapped"] || job["class"], "sidekiq", payload))
        end

        def perform(job)
          instance = Object.const_get(job["class"]).new
          instance.jid = job["jid"]
          config.server_middleware.invoke(instance, job, job["queue"]) { instance.perform(*job["args"]) }
        end

        # Before version 7, Sidekiq is its own configuration.
        def config
          ::Sidekiq.respond_to?(:default_configuration) ? ::Sidekiq.default_configuration : ::Sidekiq
        end

        def reloader
          options = config.respond_to?(:[]) ? config : config.options
          options[:reloader] || proc { |&block| block.call }
        end
      end
    end
  end
end
