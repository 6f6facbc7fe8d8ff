# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # A scenario as each variant's app needs it played: with the headers that a proxy in front of the app would send.
      # An app tells those once it has booted.
      class Sites
        attr_reader :scenario #: Traffic::Scenario

        # @rbs @headers: Hash[String, Hash[String, String]] -- by variant

        #: (Traffic::Scenario) -> void
        def initialize(scenario)
          @scenario = scenario
          @headers = {}
        end

        #: (Staging::Slot) -> bool
        def known?(slot) = @headers.key?(slot.name)

        #: (Server) -> void
        def learn_from(server)
          @headers[server.slot.name] ||= server.probe.site_headers
        end

        #: (Staging::Slot) -> Traffic::Scenario
        def scenario_for(slot) = scenario.over(@headers.fetch(slot.name))
      end
    end
  end
end
