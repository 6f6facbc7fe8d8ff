# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Boots every variant once, untimed, to settle the schedule, the warm-up and the length of a trial.
      class ServingPilot
        COLLECTIONS = 5 #: Integer
        # An app that hardly collects must not make every round endless.
        MOST_SPAN_SECONDS = 10.0 #: Float

        # @rbs @slots: Array[Staging::Slot]
        # @rbs @scenario: Traffic::Scenario
        # @rbs @seed: Seed
        # @rbs @random: Random
        # @rbs @load: SequentialLoad | ConcurrentLoad

        #: (Array[Staging::Slot]) -> (SequentialLoad | ConcurrentLoad)
        def self.load_for(slots) = slots.fetch(0).workload.then { |workload| workload.concurrent? ? ConcurrentLoad.new(slots) : SequentialLoad.new(workload) }

        #: (Array[Staging::Slot], Traffic::Scenario, seed: Seed, attempt: Integer) -> void
        def initialize(slots, scenario, seed:, attempt:)
          @slots = slots
          @scenario = scenario
          @seed = seed
          @random = seed.random("attempt", attempt)
          @load = ServingPilot.load_for(slots)
        end

        #: () -> Pilot
        def call
          started = System::Clock.now
          sightings = Pilots::ScheduleChoice.groups(@slots).flat_map { |slots| rehearse(slots) }
          sharing = Pilots::ScheduleChoice.new(@slots, sightings)
          Pilot.new(
            workload: workload.name, schedule: sharing.schedule, actions: workload.actions || actions(sightings),
            block: (@load.block_actions(turn_seconds(sightings)) if workload.concurrent?),
            **Pilots::PilotObservation.summary(sightings),
            caveats: sharing.caveats + caveats(sightings), seconds: (System::Clock.now - started).round(3)
          )
        end

        private

        #: () -> Workload
        def workload = @slots.fetch(0).workload

        #: () -> Traffic::Deck
        def deck = Traffic::Deck.new(@scenario, users: workload.users, seed: @seed)

        #: (Array[Staging::Slot]) -> Array[Pilots::PilotObservation]
        def rehearse(slots)
          Server.supervise(slots, @scenario, seed: @seed, random: @random) do |servers|
            @load.placing(servers, @random) { Rehearsal.new(servers, deck, @load, @random).call }
          end
        end

        #: (Array[Pilots::PilotObservation]) -> Float
        def turn_seconds(sightings) = Stats::Descriptive.mean(sightings.map(&:turn_seconds))

        #: (Array[Pilots::PilotObservation]) -> Integer
        def actions(sightings)
          seconds = turn_seconds(sightings)
          collecting = sightings.reject { |each| each.setup.dig("gc", "disabled") }.map { |each| COLLECTIONS / each.collections_per_action }
          most = MOST_SPAN_SECONDS * (workload.rate || 1 / seconds)
          # A span shorter than the boot and warm-up before it would waste most of a round.
          worthwhile = workload.rate ? 0 : sightings.map { |each| each.boot_seconds / seconds + each.warmup }.max
          whole_decks([[[*collecting, worthwhile].max.to_f, most].min.to_f.ceil, @load.timed_actions(seconds)].max)
        end

        #: (Integer) -> Integer
        def whole_decks(count)
          size = deck.size
          (size > 2 * count) ? count : (count.to_f / size).ceil * size
        end

        #: (Array[Pilots::PilotObservation]) -> Array[Caveat]
        def caveats(sightings)
          unread = sightings.filter_map(&:puma_problem).first(1).map do |problem|
            message = "The Puma configuration of #{workload.name} could not be read to its end, so some of its hooks may not have run (#{problem})."
            Caveat.new(code: "puma_config_unread", message:, workload: workload.name)
          end
          Pilots::PilotObservation.unsettled(sightings, workload) + unread
        end
      end
    end
  end
end
