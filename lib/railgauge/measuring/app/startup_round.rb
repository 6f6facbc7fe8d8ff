# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # One round of starting: each variant alone, in random order, from its spawn to the end of its first good response.
      class StartupRound
        POLL_SECONDS = 0.0005 #: Float
        COUNTERS = %w[allocations gc_time].freeze #: Array[String]

        # @rbs @slots: Array[Staging::Slot]
        # @rbs @scenario: Traffic::Scenario
        # @rbs @seed: Seed
        # @rbs @random: Random

        #: (Array[Staging::Slot], Traffic::Scenario, Pilot, seed: Seed, attempt: Integer) -> void
        def initialize(slots, scenario, _pilot, seed:, attempt:)
          @slots = slots
          @scenario = scenario
          @seed = seed
          @random = seed.random("attempt", attempt)
        end

        #: (Integer) -> Round
        def call(number)
          # A resumed run has new copies of the app, whose caches are empty.
          StartupPilot.new(@slots, @scenario, seed: @seed, attempt: 0).call unless @slots.all?(&:site_headers)
          phases = Trials::Phases.new
          phases.round(@slots, number) { @slots.shuffle(random: @random).map { |slot| trial(slot) }.tap { phases.finish("boot") } }
        end

        private

        #: (Staging::Slot) -> Trial
        def trial(slot)
          slot.stage.forget_compiled_code if slot.workload.bootsnap == "cold"
          Server.spawn([slot], @scenario, seed: @seed, random: @random) do |servers|
            server = servers.fetch(0)
            server.client
            sleep(POLL_SECONDS) until server.listening?
            StartupPilot.visit(server, @scenario, @seed)
            Trial.new(variant: slot.name, readings: readings(server), proofs: server.prove)
          end
        end

        #: (Server) -> Hash[String, Float]
        def readings(server)
          tree = server.rescan
          counters = server.ask("counters").map { |answer| answer.slice(*COUNTERS) }.reduce { |sum, more| sum.merge(more) { |_, one, other| one + other } }
          {"startup" => server.client.first_reply_at.to_f - server.started_at, "cpu_time" => tree.cpu_seconds}
            .merge(counters || {}, tree.memory_bytes).compact.transform_values(&:to_f)
        end
      end
    end
  end
end
