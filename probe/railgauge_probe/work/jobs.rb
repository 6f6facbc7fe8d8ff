# frozen_string_literal: true

module RailgaugeProbe
  module Work
    # Sees the jobs that are enqueued through Active Job or Sidekiq, one by one or in bulk.
    module Jobs
      EVENTS = /\Aenqueue(_at|_all)?\.active_job\z/

      Guards.wrap("Sidekiq::Client", :raw_push) do |original, arguments, _block|
        Work.watching do
          plain = arguments.first.reject { |job| job["wrapped"] }
          plain.each { |job| note(job["class"], job["args"], job["at"]) }
        end
        original.call(*arguments)
      end

      def self.report
        return if defined?(@subscribed) || !defined?(::ActiveSupport::Notifications)

        @subscribed = true
        ::ActiveSupport::Notifications.subscribe(EVENTS) { |*, payload| Work.watching { see(payload) } }
        ::ActiveSupport::Notifications.subscribe("discard.active_job") { |*, payload| see_discarded(payload) }
      end

      def self.see(payload)
        return if payload[:aborted] || payload[:exception]

        (payload[:jobs] || [payload[:job]]).each do |job|
          note(job.class.name, job.serialize["arguments"], job.scheduled_at)
        end
      end

      # It has raised, and would otherwise pass for a quick job.
      def self.see_discarded(payload)
        Work.note("jobs", "#{payload[:job].class.name} is discarded after #{payload[:error].class}")
      end

      def self.note(name, arguments, later)
        Work.note("jobs", "#{name} #{Record.json(Content.of(arguments))}#{" for later" if later}")
      end

      SOURCES << self
    end
  end
end
