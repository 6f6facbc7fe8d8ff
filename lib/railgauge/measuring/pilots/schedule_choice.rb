# frozen_string_literal: true

module Railgauge
  module Measuring
    module Pilots
      # Decides whether a workload's variants can be alive together, and says why not.
      class ScheduleChoice
        # @rbs @workload: Workload
        # @rbs @database_urls: Array[String?]
        # @rbs @observations: Array[PilotObservation]

        # The parts of a pilot whose variants may start together, before anything has been seen of them.
        #: (Trials::Attempt) -> Array[Trials::Attempt]
        def self.groups_of(attempt)
          schedule = new(attempt.slots, []).schedule
          attempt.groups(isolated: schedule == "isolated")
        end

        #: (Array[Staging::Slot], Array[PilotObservation]) -> void
        def initialize(slots, observations)
          @workload = slots.fetch(0).workload
          @database_urls = slots.map(&:database_url)
          @observations = observations
        end

        #: () -> String
        def schedule
          return "isolated" if shared_database?

          @workload.schedule || (caveats.empty? ? "interleaved" : "isolated")
        end

        # The reasons against interleaving.
        #: () -> Array[Caveat]
        def caveats
          return [] if @observations.one?

          messages = {"shared_service" => shared_services, "never_idle" => restless_variants}.compact
          messages.map { |code, message| Caveat.new(code:, message:, workload: @workload.name) }
        end

        private

        # Variants that each name a database of their own share none, although Railgauge copies none.
        #: () -> bool
        def shared_database?
          return false unless @workload.shared_database

          @database_urls.size == 1 || @database_urls.uniq.size < @database_urls.size
        end

        #: () -> String?
        def shared_services
          services = shared_database? ? ["a database"] : @observations.flat_map(&:services).uniq
          return if services.empty?

          fact = "The variants of #{@workload.name} share #{services.join(" and ")}"
          if @workload.schedule == "interleaved" && !shared_database?
            "#{fact}, so one may be served another's work. `schedule: isolated` is safer."
          else
            "#{fact}, so they ran one at a time. What one trial leaves there is still there for the next."
          end
        end

        #: () -> String?
        def restless_variants
          names = @observations.select(&:never_idle).map(&:variant)
          return if names.empty? || @workload.schedule == "isolated" || shared_database?

          fact = "#{@workload.name} keeps working between turns under #{names.join(" and ")}"
          return "#{fact}, so the variants ran one at a time." unless @workload.schedule

          "#{fact}, which slows the other variants. Use `schedule: isolated`."
        end
      end
    end
  end
end
