# frozen_string_literal: true

module Railgauge
  module Measuring
    module Pilots
      # Decides whether a workload's variants can be alive together, and says why not.
      class ScheduleChoice
        # @rbs @workload: Workload
        # @rbs @urls: Array[String?]
        # @rbs @sightings: Array[PilotObservation]

        # Those that a pilot may start together.
        #: (Array[Staging::Slot]) -> Array[Array[Staging::Slot]]
        def self.groups(slots) = (new(slots, []).schedule == "isolated") ? slots.each_slice(1).to_a : [slots]

        #: (Array[Staging::Slot], Array[PilotObservation]) -> void
        def initialize(slots, sightings)
          @workload = slots.fetch(0).workload
          @urls = slots.map { |slot| Staging::DataProvisioner.url_for(slot.launch) }
          @sightings = sightings
        end

        #: () -> String
        def schedule
          return "isolated" if shared_database?

          @workload.schedule || (reasons.empty? ? "interleaved" : "isolated")
        end

        #: () -> Array[Caveat]
        def caveats = reasons.map { |code, message| Caveat.new(code:, message:, workload: @workload.name) }

        private

        # Variants that each name a database of their own share none, although Railgauge copies none.
        #: () -> bool
        def shared_database? = @workload.shared_database && (@urls.one? || @urls.uniq.size < @urls.size)

        #: () -> Hash[String, String]
        def reasons = @sightings.one? ? {} : {"shared_service" => services, "never_idle" => restless}.compact

        #: () -> String?
        def services
          names = shared_database? ? ["a database"] : @sightings.flat_map(&:services).uniq
          return if names.empty?

          shared = "The variants of #{@workload.name} share #{names.join(" and ")}"
          return "#{shared}, so one may be served another's work. `schedule: isolated` is safer." if @workload.schedule == "interleaved" && !shared_database?

          "#{shared}, so they ran one at a time. What one trial leaves there is still there for the next."
        end

        #: () -> String?
        def restless
          names = @sightings.select(&:never_idle).map(&:variant)
          return if names.empty? || @workload.schedule == "isolated" || shared_database?

          busy = "#{@workload.name} keeps working between turns under #{names.join(" and ")}"
          @workload.schedule ? "#{busy}, which slows the other variants. Use `schedule: isolated`." : "#{busy}, so the variants ran one at a time."
        end
      end
    end
  end
end
