# frozen_string_literal: true

module Railgauge
  # What a pilot might have seen of the variants "a" and "b", which run nothing.
  module Observations
    WORKLOAD = Workload.new(name: "bench", root: "/nowhere", paths: ["/"])
    PILOT = Pilot.new(workload: "bench", schedule: "interleaved", actions: 10, warmup: 100)
    USUAL = {
      setup: Setup.new(jit: "off"), curve: [0.02, 0.01, 0.01], warmup: 100, settled: true, enough_actions: 50.0, turn_seconds: 0.01,
      collections_per_action: 0.05, never_idle: false, seconds_by_age: {50 => 1.0, 100 => 1.5, 300 => 3.5}
    }.freeze

    Slot = Struct.new(:name, :workload, :ports, :watch_writes) do
      %i[launch resources fence].each { |part| define_method(part) { self } }

      def slow_jit? = false

      def server = ServerSettings.new

      def database_url = nil

      def variant = Variant.new(name:)
    end

    def observed(**changes)
      %w[a b].map { |variant| Measuring::Pilots::PilotObservation.new(variant:, **USUAL, **changes) }
    end

    def pilot_attempt(workload: WORKLOAD, primary: ["time"], ports: [])
      slots = %w[a b].map { |name| Slot.new(name, workload, ports, true) }
      Measuring::Trials::Attempt.numbered(0, slots:, seed: Seed.new(number: 1)).with(primary:)
    end
  end
end
