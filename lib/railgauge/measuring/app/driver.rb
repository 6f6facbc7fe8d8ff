# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # A Rack or Rails app, as a kind of workload.
      class Driver < Measuring::Driver
        MODES = {
          "latency" => [ServingPilot, ServingRound], "throughput" => [ServingPilot, ServingRound], "startup" => [StartupPilot, StartupRound],
          "memory" => [Modes::MemoryPilot, Modes::MemoryRound]
        }.freeze #: Hash[String, untyped]

        # @rbs @scenario: Traffic::Scenario

        #: (Workload, Experiment, folder: String, notify: notify) -> void
        def initialize(workload, experiment, folder:, notify:)
          @scenario = Traffic::Scenario.for(workload)
          super
        end

        private

        #: () -> Array[untyped]
        def context = [@scenario]

        #: (Variant) -> Hash[String, String]
        def default_env(variant)
          asked = @workload.env.merge(variant.env)
          environment = asked["RAILS_ENV"] || asked["RACK_ENV"] || "production"
          {"RAILS_ENV" => environment, "RACK_ENV" => environment}
        end
      end
    end
  end
end
