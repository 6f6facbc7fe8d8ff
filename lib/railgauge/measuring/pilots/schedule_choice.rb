# frozen_string_literal: true

module Railgauge
  module Measuring
    module Pilots
      # Decides whether a workload's variants can be alive together, and says why not.
      class ScheduleChoice
        # @rbs @workload: Workload
        # @rbs @database_urls: Array[String?]
        # @rbs @same_program: bool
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
          @same_program = slots.uniq { |slot| slot.variant.program }.one?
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

          [shared_services, restless_variants].compact
        end

        private

        # Variants that each name a database of their own share none, although Railgauge copies none.
        #: () -> bool
        def shared_database?
          return false unless @workload.shared_database

          @database_urls.size == 1 || @database_urls.uniq.size < @database_urls.size
        end

        # A `reset` restores the database before each trial, so nothing carries over in it.
        #: () -> Array[String]
        def services
          database = (shared_database? && @workload.reset.empty?) ? ["a database"] : [] #: Array[String]
          database + @observations.flat_map(&:services).uniq
        end

        #: () -> Caveat?
        def shared_services
          return if services.empty?

          shared = services.join(" and ")
          fact = "The variants of #{@workload.name} share #{shared}"
          return shared_in_turns(fact, shared) if @workload.schedule == "interleaved" && !shared_database?

          outcome = "What one trial leaves there is still there for the next, unless a `reset` command clears it."
          caveat("shared_service", "#{fact}, so they ran one at a time. #{outcome}")
        end

        # Variants that run the same program do each other the same favours.
        #: (String, String) -> Caveat
        def shared_in_turns(fact, shared)
          message = "#{fact}, so one may be served another's work. Measure with `schedule: isolated`."
          listed = caveat("shared_service", message)
          @same_program ? listed : listed.with(undermines: true, clause: "the variants took turns at #{shared}")
        end

        #: () -> Caveat?
        def restless_variants
          names = @observations.select(&:never_idle).map(&:variant)
          return if names.empty? || @workload.schedule == "isolated" || shared_database?

          fact = "#{@workload.name} keeps working between turns under #{names.join(" and ")}"
          outcome = if @workload.schedule
            "which slows the other variants. Use `schedule: isolated`."
          else
            "so the variants ran one at a time. That takes more rounds; switch the background work off to avoid it."
          end
          caveat("never_idle", "#{fact}, #{outcome}")
        end

        #: (String, String) -> Caveat
        def caveat(code, message) = Caveat.new(code:, message:, workload: @workload.name)
      end
    end
  end
end
