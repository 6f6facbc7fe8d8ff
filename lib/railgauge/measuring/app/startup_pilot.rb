# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Boots each variant once, untimed, which fills its Bootsnap cache and the system's, and shows what it runs with.
      class StartupPilot
        # @rbs @slots: Array[Staging::Slot]
        # @rbs @scenario: Traffic::Scenario
        # @rbs @seed: Seed
        # @rbs @random: Random

        # Always the first action, so that every round asks the same of a fresh app. Workers may boot after the first reply.
        #: (Server, Traffic::Scenario, Seed) -> void
        def self.visit(server, scenario, seed)
          server.sign_in
          server.play(Traffic::Step.new(action: scenario.actions.keys.fetch(0), user: 1, seed: seed.number))
          sleep(Server::POLL_SECONDS) until server.booted?
        end

        #: (Array[Staging::Slot], Traffic::Scenario, seed: Seed, attempt: Integer) -> void
        def initialize(slots, scenario, seed:, attempt:)
          @slots = slots
          @scenario = scenario
          @seed = seed
          @random = seed.random("attempt", attempt)
        end

        #: () -> Pilot
        def call
          started = System::Clock.now
          setups = @slots.to_h { |slot| [slot.name, setup(slot)] }
          Pilot.new(workload: @slots.fetch(0).workload.name, schedule: "isolated", actions: 1, warmup: 0, setups:, seconds: (System::Clock.now - started).round(3))
        end

        private

        #: (Staging::Slot) -> Hash[String, untyped]
        def setup(slot)
          Server.spawn([slot], @scenario, seed: @seed, random: @random) do |servers|
            server = servers.fetch(0)
            sleep(Server::POLL_SECONDS) until server.booted?
            server.learn_site
            StartupPilot.visit(server, @scenario, @seed)
            ServerInventory.new(server).to_h.fetch(:setup)
          end
        end
      end
    end
  end
end
