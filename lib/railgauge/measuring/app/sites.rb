# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # A scenario as each variant's app needs it played: with the headers that a proxy in front of the app would send.
      # An app tells those once it has booted.
      class Sites
        KNOCK_SECONDS = 0.5 #: Float

        attr_reader :scenario #: Traffic::Scenario

        # @rbs @headers: Hash[String, Hash[String, String]] -- by variant

        #: (Traffic::Scenario) -> void
        def initialize(scenario)
          # This may compile it, which must not count in a server's time to start.
          Traffic::Http::Extension.load
          @scenario = scenario
          @headers = {}
        end

        #: (Hash[String, Traffic::Records::List]) -> void
        def draw_from(lists)
          @scenario = scenario.with(lists:)
        end

        #: (Staging::Slot) -> bool
        def known?(slot) = @headers.key?(slot.name)

        #: (Server) -> void
        def learn_from(server)
          @headers[server.slot.name] ||= headers_of(server)
        end

        #: (Staging::Slot) -> Traffic::Scenario
        def scenario_for(slot) = scenario.over(@headers.fetch(slot.name))

        private

        # A server that does not load config.ru through Rack can only be asked.
        #: (Server) -> Hash[String, String]
        def headers_of(server)
          await_app(server) if server.slot.server.command
          server.events.site_headers || server.probe.site_headers
        end

        # A master listens before its workers have loaded the app, and they take connections only afterwards.
        #: (Server) -> void
        def await_app(server)
          limit = Trials::TimeLimit.of_boot(server.slot.workload, "did not boot")
          until System::Ports.accepts?(server.port, seconds: KNOCK_SECONDS)
            server.fail_with("failed to boot") if server.events.crash
            overdue = System::Clock.now - server.started_at > limit.seconds
            server.fail_with(limit.problem, hint: limit.hint, hung: true) if overdue
            sleep(Server::POLL_SECONDS) until server.listening?
          end
        end
      end
    end
  end
end
