# frozen_string_literal: true

module Railgauge
  module Measuring
    module Jobs
      # Says why a job is not safe to run in a workload that reaches beyond its trials.
      class Reach
        # @rbs @slot: Staging::Slot
        # @rbs @workload: Workload

        #: (Staging::Slot) -> void
        def initialize(slot)
          @slot = slot
          @workload = slot.workload
        end

        # The reason, to follow "because". Nil if there is none.
        #: (Job) -> String?
        def objection_to(job)
          opening = opening_for(job.queue)
          return "#{opening} opens the queue to real workers too, so that a job could run twice" if opening

          opening = openings.first
          return if opening.nil? || @workload.asks_to_run_jobs? || job.withheld?

          "#{opening} would let a job change what lies beyond its trial. Write `jobs: run` if that is safe"
        end

        private

        # What makes such a queue one that is not the trial's own.
        #: (String) -> String?
        def opening_for(queue)
          case queue
          when "sidekiq" then "`shared_cache`" if @workload.shared_cache
          when "table" then "`shared_database`" if @workload.shared_database
          when "other" then openings.first
          end
        end

        #: () -> Array[String]
        def openings
          shared = {"`shared_database`" => @workload.shared_database, "`shared_cache`" => @workload.shared_cache}
          allowed = @workload.allow.select { |entry| service?(entry) }
          shared.select { |_key, on| on }.keys + allowed.map { |entry| "`allow: #{entry}`" }
        end

        # A server is the trial's own if it is named only so that its database can be copied.
        #: (String) -> bool
        def service?(entry)
          return File.socket?(entry) if entry.start_with?("/")

          @slot.resources.ports.none? { |port| entry.end_with?(":#{port}") }
        end
      end
    end
  end
end
